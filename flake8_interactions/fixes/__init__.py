"""Edits: working them out, spelling them in each language, and applying them."""

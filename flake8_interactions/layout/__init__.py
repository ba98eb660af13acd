"""Lays out the code that fixes have changed, so that a file which a formatter accepted is still accepted."""

"""Follows values through a project, and records what the code does with those of the API."""

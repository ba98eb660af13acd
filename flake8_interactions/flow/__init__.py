"""Follows the values of the API through a project. docs/architecture.md has the design."""

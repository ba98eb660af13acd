"""The IR that both languages share, and its two lowerings. Only this package imports ast_grep_py."""

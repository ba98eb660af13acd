"""Generates the ast-grep rule pack in flake8_interactions/pack. Run it with `python -m tools.pack`."""

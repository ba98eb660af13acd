"""Finding files, and turning their bytes into snippets of code with positions."""

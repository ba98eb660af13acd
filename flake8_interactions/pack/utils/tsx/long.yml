# Copied from ../javascript by `python -m tools.pack`.
# Code of more than 1,000 lines, or statements if it is minified. ast-grep repeats a search for each candidate, so
# searches stay out of it.
id: gia-long-tsx
language: tsx
rule:
  regex: \A(?:[^\n;]*(?:;?\n|;.)){1000}

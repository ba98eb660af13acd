# Code of more than 1,000 lines. ast-grep repeats a search for each candidate, so searches stay out of it.
id: gia-long-python
language: python
rule:
  regex: \A(?:.*\n){1000}

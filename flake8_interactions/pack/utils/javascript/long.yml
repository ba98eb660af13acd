# Code of more than 1,000 lines, or statements if it is minified. ast-grep repeats a search for each candidate, so
# searches stay out of it.
id: gia-long-javascript
language: javascript
rule:
  regex: \A(?:[^\n;]*(?:;?\n|;.)){1000}

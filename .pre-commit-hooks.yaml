# A value can flow from one file to another, so each hook gets all of the files in one process.
- id: flake8-interactions
  name: flake8-interactions
  description: Find code written for the removed schema of the Gemini Interactions API
  entry: flake8-interactions check --force-exclude
  language: python
  require_serial: true
  files: &files |
    (?xi)
      \.(pyw?|ipynb|[cm]?[jt]s|[jt]sx|gs|vue|svelte|astro|html?)$
    | (^|/)[^./]+$  # A Pipfile, or perhaps a script with a shebang.
    | (^|/)((pyproject|uv|pylock(\.[^./]+)?)\.toml|setup\.cfg|\.yarnrc\.yml|pnpm-(lock|workspace)\.yaml)$
    | (^|/)((package|package-lock|npm-shrinkwrap|deno|import_map)\.json|deno\.jsonc)$
    | (requirements|constraints).*\.(txt|in)$
    | (^|/)(Pipfile|uv|poetry|pdm|yarn|bun|deno)\.lock$

- id: flake8-interactions-fix
  name: flake8-interactions (fix)
  description: Apply the safe fixes, and report what is left
  entry: flake8-interactions check --force-exclude --fix
  language: python
  require_serial: true
  files: *files

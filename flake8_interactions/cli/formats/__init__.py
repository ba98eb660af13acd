"""The output formats. Each is a module of the same name, with a function `write(findings, project, stream)`."""

FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif")

"""What libraries and builtins do with their arguments. Whatever has no row here is unknown code."""

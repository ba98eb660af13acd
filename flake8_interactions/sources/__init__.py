"""The files of a project: finding, reading and writing them, their imports, and the manifests that govern them."""

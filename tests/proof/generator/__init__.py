"""Composes legacy programs from parts, and holds each safe fix against every shape of reply."""

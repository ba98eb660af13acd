"""Finds and fixes code written for the removed schema of the Gemini Interactions API."""

__version__ = "0.1.0"

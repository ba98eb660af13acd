"""What manifests, lockfiles and install lines say about the version of the SDK."""

from flake8_interactions.sources.manifests.governing import is_locked_before_output_text

__all__ = ["is_locked_before_output_text"]

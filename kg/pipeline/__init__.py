"""The stages of a build, their cache and their executor."""

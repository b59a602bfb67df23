"""Commands into events."""

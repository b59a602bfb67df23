"""Streams in memory, kept in step with the store: each one's command queue, audience, presence and bots."""

"""Fights in memory, kept in step with the store, and the people at them."""

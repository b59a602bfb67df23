"""The conversation on one WebSocket: its requests, in order, and their answers."""

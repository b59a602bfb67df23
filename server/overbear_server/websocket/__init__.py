"""The way in for the protocol: one connection's frames, and its requests in order."""

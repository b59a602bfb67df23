"""The server. It has no public Python API: run it with `overbear serve`, and speak docs/protocol.md to it."""

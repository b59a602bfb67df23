"""The async client of docs/protocol.md."""

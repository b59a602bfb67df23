"""The messages of docs/protocol.md, and their two encodings."""

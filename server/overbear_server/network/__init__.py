"""Sockets, HTTP and addresses. Nothing here knows about fights."""

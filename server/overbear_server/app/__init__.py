"""The server put together, and the processes that run it."""

"""One function for each request that is not a command."""

"""Gets all that `make run` and `make test` need, with nothing but the standard library to start from."""

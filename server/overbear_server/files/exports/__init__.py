"""A fight as a file, as far as one viewer may see it."""

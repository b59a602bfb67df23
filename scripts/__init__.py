"""Tools for working on the project. None of this is installed with it."""

"""A reader for each form of file. Each finds entries and their cells, and leaves the figures to `values`."""

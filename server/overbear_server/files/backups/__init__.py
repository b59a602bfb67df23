"""Backing up every fight of a store to one file, and restoring them into any store."""

"""Pictures as people send them, and as they are kept."""

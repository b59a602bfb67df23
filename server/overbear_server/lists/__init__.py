"""The host's lists: of fights, of campaigns, and of those that are deleted."""

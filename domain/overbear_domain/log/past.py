"""A timeline that begins at a snapshot lacks the commits before it, until they have been loaded."""


class PastNotLoaded(Exception):
    """What was asked needs those commits. Nothing has changed, so it can be asked again once they are in."""

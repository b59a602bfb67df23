"""A fight's event stream: the commit that holds one command's events, and how one is made and replayed."""

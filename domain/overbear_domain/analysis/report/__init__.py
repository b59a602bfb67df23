"""A fight's report. It is made from one viewer's own updates, so it holds nothing that he was not shown."""

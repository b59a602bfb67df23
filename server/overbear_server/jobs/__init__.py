"""Work too long for the event loop, done in processes that can be bounded and ended."""

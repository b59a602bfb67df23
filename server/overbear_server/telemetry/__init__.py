"""What the server says of itself: its log, metrics and health."""

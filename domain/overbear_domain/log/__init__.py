"""What every event stream is made of, whatever it records. Nothing here knows a game."""

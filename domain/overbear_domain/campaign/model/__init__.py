"""What a campaign is: its state, commands, events and commits."""

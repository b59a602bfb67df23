"""Commands into events: turns, actions, the GM's tools, seating, chat and sheets."""

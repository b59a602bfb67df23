"""The games that a fight can be played under, and their registry."""

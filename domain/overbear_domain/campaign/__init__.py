"""The second aggregate: a group that stays, with its seats, its party and its fights."""

"""Corrections to how commands are decided or told.

A fight's first commit lists those that it is played under. So an older fight goes on as it began, and its log
still passes the audit.
"""

from typing import Literal, get_args

Correction = Literal[
    "bounded_placement",  # In `hex`, newcomers share one search for room where that is hard to find.
    "distinct_seats",  # A player who gives the GM's name, or one that is taken, can be told apart.
    "effects_in_pools",  # In `shove`, an effect adds dice and damage.
    "letting_go_late",  # In `brawl`, a member whom the turn passed by can still let go.
    "numbered_namesakes",  # A newcomer whose name is taken gets the next number.
    "one_turn_a_round",  # A new order of sides neither repeats nor skips a turn.
    "opaque_ids",  # A hidden combatant's id holds nothing of his name.
    "overbears_in_sight",  # In `hex`, nobody in view goes on overbearing a target who is hidden.
    "own_hidden_in_sight",  # A player goes on seeing and playing his combatant while she is hidden.
    "sides_as_shown",  # "Party" and "party" are one side.
]

CORRECTIONS: tuple[Correction, ...] = get_args(Correction)
"""What every new fight is created with."""

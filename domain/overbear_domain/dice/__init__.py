"""Dice: their notation, where their faces come from, the record of a roll, and the proof that it was fair."""

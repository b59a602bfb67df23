"""Caitlyn and Dray, of equal weight and face to face, for tests that need a plain hex fight."""

from tests.support.fight import FightDriver


def combatant(id, side, at, **fields):
    return {"id": id, "name": id.title(), "side": side, "at": at, "hp": 20, "weight": 160, **fields}


def caitlyn(at="0419", **fields):
    return combatant("caitlyn", "party", at, **fields)


def dray(at="0518", **fields):
    return combatant("dray", "foes", at, **fields)


def duel(first=None, second=None, *others, **options):
    return FightDriver("hex", first or caitlyn(), second or dray(), *others, options=options)

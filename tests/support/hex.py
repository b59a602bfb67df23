"""Caitlyn and Dray, of equal weight and face to face, for tests that need a plain hex fight."""

from tests.support.table import Table


def fighter(id, side, at, **fields):
    return {"id": id, "name": id.title(), "side": side, "at": at, "hp": 20, "weight": 160, **fields}


def caitlyn(at="0419", **fields):
    return fighter("caitlyn", "party", at, **fields)


def dray(at="0518", **fields):
    return fighter("dray", "foes", at, **fields)


def duel(first=None, second=None, *others, **options):
    return Table("hex", first or caitlyn(), second or dray(), *others, options=options)

"""A short way to write the combatants of a rule set's sample fights."""

from overbear_domain.values import Message


def sheet(name: str, side: str, hp: int, **fields: object) -> Message:
    return {"name": name, "side": side, "hp": hp, **fields}

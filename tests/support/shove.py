"""Fights among the zones. By default everyone is in C3, with 10 hp, Vigor 1 and no skill."""

from tests.support.fight import FightDriver

_FOES = ("guard", "pike", "serjeant", "archer", "lurker")


def field(options=None, start=True, **cast):
    """`field(ana={"vigor": 2}, guard={})`. The party is listed first, and so has its home edge at rank 1."""
    sheets = [
        {
            "id": id,
            "name": id.title(),
            "side": "foes" if id in _FOES else "party",
            "hp": 10,
            "at": "C3",
            **fields,
        }
        for id, fields in cast.items()
    ]
    return FightDriver("shove", *sheets, options=options, start=start)


def holding(impact, options=None, **cast):
    """Ana has shoved the guard, and has this much Impact to spend."""
    table = field(options, **{"ana": {}, "guard": {}} | cast)
    return table.do("shove", actor="ana", target="guard", impact=impact)


def spend(table, effect, who=None, **fields):
    return table.do("spend", actor="ana", effect=effect, **({"who": who} if who else {}), **fields)


def cannot_spend(table, effect, who=None, **fields):
    return table.refuses("spend", actor="ana", effect=effect, **({"who": who} if who else {}), **fields)


def afflict(table, id, *conditions):
    return table.do("edit", actor=id, set={"conditions": list(conditions)})


def until(table, round, side):
    """The GM ends each turn before that one."""
    while table.turn != (round, side):
        assert table.turn[0] <= round
        table.do("end_turn")
    return table


def links(table):
    """Every link, as "ana-guard". Fails unless each is on both sheets."""
    pairs = {(id, other) for id, each in table.view()["combatants"].items() for other in each["engaged"]}
    assert pairs == {(other, id) for id, other in pairs}
    return {f"{id}-{other}" for id, other in pairs if id < other}


def pools(table, verb="shove", actor="ana", target="guard", **fields):
    """How many dice the actor and the defender would roll."""
    odds = table.odds(verb, actor=actor, target=target, **fields)
    return sum(each["value"] for each in odds["modifiers"]), odds["needed"]

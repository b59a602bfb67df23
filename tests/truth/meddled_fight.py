"""A sample that bots fight out while a seeded GM edits, hides, removes, copies and undoes."""

from itertools import count
from random import Random

from msgspec import to_builtins
from msgspec.structs import replace

from overbear_domain.analysis.bots import next_move
from overbear_domain.fight.model.membership import Membership
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.seats import BOT
from tests.support.fight import FightDriver

MOST_MOVES = 250
NEWEST = object()
"""Stands for whoever was added last, by the time that a command is sent."""


def meddled_fight(rules, seed):
    """Yields the table halfway, and at the end."""
    random, sample = Random(f"{rules} {seed}"), RULE_SETS[rules].samples[0]
    secret = f"truth {seed}".encode()
    table = FightDriver(rules, *sample.combatants, options=sample.options, start=False, secret=secret)
    # One of each side stays in view, since a hidden side's turn is shown as part of another's.
    anchors = {each.side: each.id for each in table.fight.game.combatants.values()}.values()
    table.seat("Ana", *(each.id for each in table.fight.game.members(sample.players)[:2]))
    table.do("start", rolls=None)
    # 7 is prime to the number of whims, so each comes once before any comes again.
    whims = count(random.randrange(100), 7)
    for number in range(MOST_MOVES):
        if (move := _bots_move(table.fight)) is None:
            break
        table.send(move, None)
        if number > 2 and random.random() < 0.5:
            _meddle(table, random, anchors, next(whims))
        if number == 20:
            yield table
    for _ in range(seed % 3):
        table.attempt("end_turn", rolls=None)
    yield table.do("finish")


def _bots_move(fight):
    everyone = fight.game.combatants
    move = next_move(replace(fight, membership=Membership(owners=dict.fromkeys(everyone, BOT))), everyone)
    return move and to_builtins(move)


def edit(actor, **fields):
    return {"do": "edit", "actor": actor, "set": fields}


def _meddle(table, random, anchors, number):
    """Indulges the whim of that number. Some are refused, as a GM's may be."""
    combatants = table.fight.game.combatants
    anyone = random.choice(list(combatants))
    extra = random.choice([id for id in combatants if id not in anchors] or ["nobody"])
    hidden = random.choice([id for id, each in combatants.items() if each.hidden] or [extra])
    copy, remove = {"do": "copy", "actor": anyone}, {"do": "remove", "actor": extra}
    damage, undo = {"do": "damage", "actor": anyone, "amount": random.randint(1, 6)}, {"do": "undo"}
    roll = {
        "do": "roll",
        "dice": random.choice(["2d6+1", "4d6kh3", "1d8-1d4"]),
        "secret": random.random() < 0.3,
    }
    whims = [
        [undo],
        [undo, roll, undo],
        [damage],
        [damage, undo],
        [remove],
        [remove, undo],
        [copy, damage | {"actor": NEWEST}, remove | {"actor": NEWEST}, copy],
        [
            edit(extra, open=True),
            damage | {"actor": extra},
            edit(extra, open=False),
            damage | {"actor": extra},
        ],
        [remove, damage, {"do": "bring_back", "actor": extra}],
        [{"do": "heal", "actor": anyone, "amount": random.randint(1, 6)}],
        [edit(anyone, hp=random.randint(1, 12))],
        [edit(anyone, name=f"Stranger {table.fight.seq}")],
        [edit(anyone, open=not combatants[anyone].open)],
        [edit(anyone, damage="2d4kh1+1d4")],
        [edit(extra, side=combatants[anyone].side)],
        [edit(extra, hidden=True)],
        [edit(hidden, hidden=False)],
        [{"do": "configure", "open_sheets": random.random() < 0.5}],
        [{"do": "effect", "actor": anyone, "name": "Bless", "hit": 2, "damage": 1, "rounds": 2}],
        [roll],
    ]
    for command in whims[number % len(whims)]:
        if command.get("actor") is NEWEST:
            command = command | {"actor": list(table.fight.game.combatants)[-1]}
        table.send(command, None)
    if random.random() < 0.1:
        table.do("roll", dice="1d20", rolls=[random.randint(1, 20)])

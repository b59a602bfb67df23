"""Seeded random play in any rule set: legal moves, nonsense, and the GM's meddling."""

from random import Random

from overbear_domain.fight.model.combatant import SHEET
from overbear_domain.fight.model.commit import Step
from overbear_domain.rulesets.description import describe
from overbear_domain.rulesets.registry import rule_set
from tests.support.fight import FightDriver, playing_on
from tests.support.whole_fight import BOW, CURE, FIREBALL, PARALYSIS, PIKE, SLEEP, WARD

SIDES = ("party", "foes", "beasts")
SMALL_BOARDS = {"hex": {"columns": 6, "rows": 6}, "shove": {"lanes": 2, "ranks": 3}}
"""Crowded, so that everyone keeps running into everyone."""

PLACES = ("0101", "0203", "0303", "0304", "0404", "0605", "A1", "A2", "B2", "B3")
NONSENSE = (None, -1, 0, 3, 10**7, 1.5, True, "", "x", "0303", "A2", "prone", [], ["x"], {})


def random_sheet(rules, random, id, **fields):
    sheet = {"id": id, "name": id.title(), "side": random.choice(SIDES), "hp": random.randint(1, 25)}
    for field in describe(rule_set(rules))["sheet"]:
        if field["name"] not in (*sheet, "max_hp", "hidden", "str_percent", "dead_at"):
            sheet |= _random_field(field, random)
    return sheet | fields


def _random_field(field, random):
    name = field["name"]
    if name == "weight":
        return {name: random.choice([35, 120.5, 160, 220, 600])}
    if name == "attacks":
        return {name: random.choice([1, 1, 2, 3, "3/2"])}
    if field["kind"] == "flag":
        return {name: random.random() < 0.3}
    if field["kind"] == "choice":
        return {name: random.choice(field["choices"])}
    if field["kind"] == "integer":
        figure = (field["default"] or 0) + random.randint(-3, 5)
        return {name: min(max(figure, field.get("min", figure)), field.get("max", figure))}
    return {}


def random_extras(rules, random):
    """Some of what a sheet may have beyond one weapon."""
    offered = {field["name"] for part in ("sheet", "extras") for field in describe(rule_set(rules))[part]}
    extras = {
        "morale": random.randint(2, 20),
        "damage": random.choice(["1d3/1d3/1d6", "2d8", "1d12/1d4"]),
        "attacks": random.choice(["5/4", "4/3", "5/3"]),
        "reach": 2,
        "on_hit": PARALYSIS,
        "weapons": random.sample([BOW, PIKE, PIKE | {"name": "spear", "range": [2, 3, 4], "attacks": 2}], 2),
        "saves": random.choice([11, {"spell": 5, "death": 12}]),
        "powers": random.sample([SLEEP, FIREBALL, CURE, WARD], 2),
        "action_points": random.randint(1, 8),
        "stride": random.randint(2, 3),
        "bare_head": True,
        "bloodless": True,
    }
    return {name: value for name, value in extras.items() if name in offered and random.random() < 0.5}


def random_terrain(rules, random, places=None):
    """A command that paints one place. It is refused in a rule set that has no terrain."""
    description = describe(rule_set(rules))
    takes = description.get("terrain_takes", "hexes")
    kind = random.choice([brush["kind"] for brush in description["terrain"]] or ["wall"])
    everywhere = [f"0{a}0{b}" for a in range(1, 7) for b in range(1, 7)] if takes == "hexes" else PLACES[6:]
    depth = {"depth": random.choice([2, 10, 20])} if kind == "drop" else {}
    return {"do": "terrain", takes: [random.choice(places or everywhere)], "kind": kind, **depth}


def random_fight(rules, seed, steps, secret_ids=(), whole=False):
    """Yields the table after every command, accepted or not. `secret_ids` are always hidden from Ann.

    A `whole` fight has missiles, powers, terrain, morale and the hex author's own rules too.
    """
    random = Random(f"{rules} {seed}")
    sheets = [random_sheet(rules, random, f"c{number}", side=SIDES[number % 2]) for number in range(6)]
    sheets += [random_sheet(rules, random, id, hidden=True) for id in secret_ids]
    options = SMALL_BOARDS.get(rules)
    if whole:
        sheets = [sheet | random_extras(rules, random) | {"hp": sheet["hp"] + 15} for sheet in sheets]
        options = options | {"preset": "authentic"} if rules == "hex" else options
    table = FightDriver(rules, *sheets, options=options, start=False)
    for _ in range(12 * whole):
        table.send(random_terrain(rules, random))
    table.seat("Ann", "c0", "c2")
    table.seat("Bob", "c4")
    table.do("start", rolls=None)
    for number in range(steps):
        luck = random.random()
        if luck < 0.65:
            _offered_move(table, random, whole)
        elif luck < 0.8:
            _nonsense(table, random)
        elif whole and luck < 0.9:
            table.send(_whole_meddling(table, random), rolls=None)
        else:
            table.send(_meddling(table, random, f"n{number}", secret_ids), rolls=None)
        yield table


def _offered_move(table, random, whole):
    seat = random.choice(["gm", "gm", "p1", "p2"])
    view = table.view(seat)
    if not view["choices"]:
        if view["stalled"]:
            table.do("end_turn", rolls=None)
        elif view["status"] == "setup":
            table.attempt("start", rolls=None)
        return
    actor = random.choice(list(view["choices"]))
    moves = [move for move in table.moves(actor, seat) if "refused" not in move]
    moves = moves if whole and random.random() < 0.2 else playing_on(moves)
    assert moves, f"{actor} has choices and no move"
    verbs = sorted({move["command"]["do"] for move in moves})
    weights = [1 if verb in ("end_turn", "support", "release") else 5 for verb in verbs]
    (verb,) = random.choices(verbs, weights)
    move = random.choice([move for move in moves if move["command"]["do"] == verb])
    if move.get("allies") and random.random() < 0.5:
        allies = random.sample(move["allies"], random.randint(1, len(move["allies"])))
        if isinstance(table.send(move["command"] | {"with": allies}, rolls=None, seat=seat), Step):
            return
    outcome = table.send(move["command"], rolls=None, seat=seat)
    assert isinstance(outcome, Step), f"{move} was offered to {seat}, and then: {outcome}"


def _nonsense(table, random):
    ids = [*table.fight.game.combatants, "nobody"]
    command = {"do": random.choice([*table.fight.rules.actions, "end_turn", "support", "edit", "dance"])}
    for field, often in (("actor", 0.95), ("target", 0.6), ("who", 0.1), ("from", 0.05)):
        if random.random() < often:
            command[field] = random.choice(ids)
    if random.random() < 0.3:
        command[random.choice(["to", "with", "effect", "impact", "set"])] = random.choice(NONSENSE)
    rolls = random.choice([None, None, [random.randint(0, 21) for _ in range(random.randint(0, 4))]])
    table.send(command, rolls=rolls, seat=random.choice(["gm", "gm", "p1"]))


def _whole_meddling(table, random):
    rules, game = table.fight.rules, table.fight.game
    actor, target = (random.choice([*game.combatants] or ["nobody"]) for _ in range(2))
    able = random.choice([*table.view()["choices"]] or [actor])
    group = random.choice([{"actor": actor}, {"actors": [actor, target]}, {"side": random.choice(SIDES)}])
    conditions = random.sample(rules.settable_conditions, random.randint(0, 2))
    return random.choice(
        [
            random_terrain(rules.name, random),
            {"do": "morale", **group},
            {"do": "save", **group, "modifier": random.randint(-1, 1)},
            {"do": "improvise", "actor": able, "text": "Shouts.", "dice": "1d6"},
            {"do": random.choice(["attack", "overbear"]), "actor": able, "target": target, "modifier": 3},
            {"do": "use", "actor": able, "power": FIREBALL, "at": random.choice(PLACES)},
            {"do": "use", "actor": able, "power": SLEEP, "target": target},
            {"do": "effect", "actor": actor, **random.choice([WARD, SLEEP, PARALYSIS])["effect"]},
            {"do": "edit", "actor": actor, "set": {"conditions": conditions}},
            {"do": "edit", "actor": actor, "set": {"conditions": [], "at": random.choice(PLACES)}},
            {"do": "edit", "actor": actor, "set": random_extras(rules.name, random) | {"note": "Lurks."}},
            {"do": "bring_back", "actor": game.removed[0].combatant.id if game.removed else actor},
        ]
    )


def _meddling(table, random, new_id, secret_ids):
    rules, combatants = table.fight.rules, table.fight.game.combatants
    actor = random.choice([*combatants] or ["nobody"])
    is_secret = actor in combatants and combatants[actor].name.lower().startswith(tuple(secret_ids))
    order = random.sample(sides := table.fight.game.manned_sides(), len(sides))
    figure = random.choice([name for name in rules.figures if name != "at"] or ["hp"])
    own_fields = describe(rules)["sheet"][len(SHEET) :]
    edits = [
        {"hp": random.randint(-12, 25)},
        {"side": random.choice(SIDES)},
        {"at": random.choice(PLACES)},
        {
            "conditions": random.sample(
                own := [c for c in rules.conditions if c != "fallen"], random.randint(0, min(2, len(own)))
            )
        },
        {figure: random.choice([0, 1, 4, random.sample([*combatants], min(2, len(combatants)))])},
        {"open": random.random() < 0.5},
        {"hidden": is_secret or random.random() < 0.3},
        _random_field(random.choice(own_fields), random) if own_fields else {"shield": True},
    ]
    return random.choice(
        [
            *[{"do": "edit", "actor": actor, "set": edit} for edit in random.sample(edits, 4)],
            *[{"do": "undo"}] * 2,
            {"do": "add", "combatants": [random_sheet(rules.name, random, new_id)]},
            {"do": "remove", "actor": actor},
            {"do": "copy", "actor": actor},
            {"do": "damage", "actor": actor, "amount": random.randint(1, 15)},
            {"do": "heal", "actor": actor, "amount": random.randint(1, 30)},
            {"do": "effect", "actor": actor, "name": "Bless", "hit": 1, "damage": 2, "rounds": 2},
            {"do": "end_turn"},
            {"do": "reorder", "order": order},
            {"do": "configure", "open_sheets": random.random() < 0.5},
            {
                "do": "assign",
                "actor": actor,
                "seat": random.choice(["p2" if is_secret else "p1", "p2", "gm"]),
            },
            {"do": "walls", "add": [random.choice(PLACES)], "remove": ["0303"]},
            {"do": "say", "text": "Psst.", "to": "p1"},
            {"do": "roll", "dice": "2d6", "secret": random.random() < 0.5},
        ]
    )

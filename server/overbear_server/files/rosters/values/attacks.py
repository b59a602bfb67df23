"""A creature's attacks and their damage, read together into its weapons."""

import re
from dataclasses import replace
from functools import lru_cache

from overbear_domain import limits
from overbear_domain.dice.notation import Notation
from overbear_domain.rulesets.adnd.weapons import looks_divided
from overbear_server.files.rosters.errors import CellError
from overbear_server.files.rosters.values.armour_class import for_the_weakest
from overbear_server.files.rosters.values.blows import Blow, Routine, attack_routines, damage_routines
from overbear_server.files.rosters.values.guesses import KEEP, NO_FIGURE, Figures, Guess, guessed
from overbear_server.files.rosters.values.missiles import missile_range
from overbear_server.files.rosters.values.numbers import number

_REMEMBERED = 2_000  # A bestiary says "1 bite" many times over.
_RATES = ("5/4", "4/3", "3/2", "5/3", "5/2")
_RATE = re.compile(
    r"[x×]?(?P<attacks>[\d.,]+)[x×]?(?: ?(?:/|per) ?(?P<rounds>[1-4])? ?(?:r|rd|rnd|rounds?)?)?"
)
# These need no roll to hit, or follow only from another blow.
_NO_BLOW = re.compile(
    r"(?!.*\bor\b).*\b(breath|gaze|hug|spells?|magic|special|swallow|lightning|whirlwind)\b"
)
_ARMED = re.compile(r"weapon|sword|axe|spear|club|mace|dagger|bow")
_PLAIN = re.compile(r"[\dd+/ ,-]*")
PARALYSIS = Guess(
    {"effect": {"name": "Paralysed", "helpless": True, "rounds": 6}, "save": "petrification"},
    "paralysis, for 6 rounds unless he saves",
)


def rate_of_attacks(text: str) -> int | str:
    """`2`, `3/2` or `3 per 2 rounds`."""
    if rate := _RATE.fullmatch(text):
        each_round = number(rate["attacks"]) / int(rate["rounds"] or 1)
        if each_round.denominator == 1:
            return int(each_round)
        if str(each_round) in _RATES:
            return str(each_round)
    raise CellError(f"is not a number of attacks. Write a whole number, or one of {', '.join(_RATES)}.")


@lru_cache(maxsize=_REMEMBERED)
def read_attacks(text: str, *, is_stat_block: bool) -> list[Routine] | int | str:
    """A bare rate, or else routines."""
    if _RATE.fullmatch(text):
        return rate_of_attacks(text)
    routines = [] if NO_FIGURE.fullmatch(text) else attack_routines(text)
    if routines and not (is_stat_block or any(blow.count or blow.dice for each in routines for blow in each)):
        return rate_of_attacks(text)
    return routines


@lru_cache(maxsize=_REMEMBERED)
def read_damage(text: str, *, is_stat_block: bool) -> list[Routine]:
    weakest, doubt = for_the_weakest(text)
    routines = [
        [replace(blow, doubt=doubt or blow.doubt) for blow in each] for each in damage_routines(weakest)
    ]
    blows = [blow for routine in routines for blow in routine]
    is_in_words = (
        NO_FIGURE.fullmatch(text) or _ARMED.search(text) or (is_stat_block and re.match("[a-z]", text))
    )
    if not is_in_words and not any(blow.dice for blow in blows):
        raise CellError("is not a weapon's dice. Write them as 1d8, 2d4+1 or 1d3/1d3/1d6.")
    if not is_stat_block and (unclear := next((blow for blow in blows if len(blow.rivals) > 1), None)):
        raise CellError(f"could be {' or '.join(map(str, unclear.rivals))}. Write the dice.")
    return routines


def weapons(
    attacks: list[Routine] | int | str | None, damage: list[Routine] | None, *, is_stat_block: bool
) -> Figures:
    """The sheet's own weapon, which is the first routine fit for melee, and the others as `weapons`."""
    blows = [blow for routine in damage or () for blow in routine]
    routines = _routines(attacks, damage or [], is_stat_block)
    struck = [[blow for blow in routine if not _is_no_blow(blow)] for routine in routines]
    found = _weapons(struck, blows, is_stat_block) or _weapons(routines, blows, is_stat_block)
    figures = found[0] if found else _unarmed(attacks, blows, damage is not None)
    if isinstance(attacks, str) or (isinstance(attacks, int) and attacks and not is_stat_block):
        figures["attacks"] = attacks
    elif attacks is None and not is_stat_block and all(blow.count is None for blow in blows):
        figures["attacks"] = None
    if others := _others([each for each in found[1:] if each["damage"] != "0"][: limits.WEAPONS]):
        figures["weapons"] = others
    texts = [_words(blows), *(_words(each) for each in (attacks if isinstance(attacks, list) else ()))]
    figures[KEEP] = len(damage or ()) > 1 or not all(map(_PLAIN.fullmatch, texts))
    return {name: value for name, value in figures.items() if name != "name" and value is not None}


def _routines(
    attacks: list[Routine] | int | str | None, damage: list[Routine], is_stat_block: bool
) -> list[Routine]:
    """The attacks may be a bare count, or be named, or have their dice with them."""
    if not isinstance(attacks, list):
        return _counted(damage, [Blow("", count=attacks)] if isinstance(attacks, int) else [], is_stat_block)
    blows = [blow for routine in damage for blow in routine]
    firsts = [routine[0] for routine in attacks if routine]
    if own_dice := {blow.dice for routine in attacks for blow in routine if blow.dice}:
        if all(blow.dice in (None, *own_dice) for blow in blows):
            return attacks
        doubt = "from its attacks, though its damage says otherwise"
        return [[replace(blow, doubt=doubt) for blow in routine] for routine in attacks]
    if any(blow.name and not blow.name.startswith("per ") for blow in firsts):
        return _matched(attacks, blows)
    return _counted(damage, firsts, is_stat_block)


def _is_no_blow(blow: Blow) -> bool:
    return _NO_BLOW.match(blow.name) is not None and not _ARMED.search(blow.name)


def _weapons(routines: list[Routine], damage: list[Blow], is_stat_block: bool) -> list[Figures]:
    """Those for melee come first. A roster's `1d6 (bow)` is only dice: it has a column for a range."""
    found = []
    for routine in routines:
        blows = [blow for blow in map(_by_weapon, routine) if blow.dice and blow.count != 0]
        if blows := [blow for blow in blows if blow.dice and blow.dice.highest] or blows:
            found.append(_weapon(blows) | (_implied(blows, damage) if is_stat_block else {}))
    return sorted(found, key=lambda weapon: "range" in weapon)


def _words(blows: list[Blow]) -> str:
    return ", ".join(blow.text for blow in blows)


def _counted(damage: list[Routine], counts: list[Blow], is_stat_block: bool) -> list[Routine]:
    """`3 or 1` beside `1-3/1-3/1-6 or 2-8`: each routine goes with the count in the same place."""
    routines = []
    for index, routine in enumerate(damage):
        given = counts[index] if index < len(counts) else None
        made = sum(blow.count or 1 for blow in routine)
        if given and len(routine) == 1 and routine[0].count is None:
            routine = [replace(routine[0], count=given.count, doubt=routine[0].doubt or given.doubt)]
        elif given and made not in (each.count for each in counts):
            if is_stat_block and all(each.count == 1 for each in counts):
                routine = [replace(routine[0], doubt="the first of several, since it has one attack")]
            else:
                routine = [replace(routine[0], doubt=f"read as a routine of {made} attacks"), *routine[1:]]
        routines.append(routine)
    if damage and not any(blow.dice for routine in routines for blow in routine):
        return routines[:1]
    return [each for index, each in enumerate(routines) if not index or any(blow.dice for blow in each)]


def _matched(attacks: list[Routine], damage: list[Blow]) -> list[Routine]:
    """`2 claws, 1 bite` beside `1d6 bite, 1d4 claw`: by name where they have one, and else in order."""
    named = {id(blow): _namesake(blow, damage) for routine in attacks for blow in routine}
    spare = [hit for hit in damage if not any(taken and hit.text == taken.text for taken in named.values())]
    routines = []
    for routine in attacks:
        unnamed = [blow for blow in routine if named[id(blow)] is None]
        one_each = sum(blow.count or 1 for blow in unnamed) <= len(spare)
        blows = []
        for blow in routine:
            if namesake := named[id(blow)]:
                hits, count = [namesake], blow.count
            else:
                taken = (blow.count or 1) if one_each else 1
                hits, spare, count = spare[:taken], spare[taken:], 1 if one_each else blow.count
            blows += [
                replace(
                    hit,
                    text=f"{blow.text} {hit.text}",
                    name=blow.name,
                    count=count,
                    doubt=hit.doubt or blow.doubt,
                )
                for hit in hits
            ] or [blow]
        routines.append(blows)
    return routines


def _namesake(blow: Blow, damage: list[Blow]) -> Blow | None:
    """Three letters are enough to match `hooves` with `hoof`."""
    stems = set(re.findall(r"\b[a-z]{3}", blow.name.partition(" or ")[0]))
    shared = [len(stems.intersection(re.findall(r"\b[a-z]{3}", hit.text))) for hit in damage]
    best = [hit for hit, count in zip(damage, shared, strict=True) if count and count == max(shared)]
    if len({hit.dice for hit in best if hit.dice}) > 1:
        return replace(best[0], doubt=f"the first of several for its {blow.name}")
    return next(iter(best), None)


def _weapon(blows: list[Blow]) -> Figures:
    count = sum(blow.count or 1 for blow in blows)
    if count > limits.ATTACKS:
        raise CellError(f"is not allowed: that is more than {limits.ATTACKS} attacks.")
    dice = [str(blow.dice) for blow in blows for _ in range((blow.count or 1) if len(blows) > 1 else 1)]
    doubt = next((blow.doubt for blow in blows if blow.doubt), None)
    if looks_divided(dice):
        dice[1], doubt = f"{dice[1]} points", doubt or "two attacks, and not a division"
    name = blows[0].name or (blows[-1].name if _is_one_weapon(blows) else "")
    return {"name": name, "damage": guessed("/".join(dice), doubt), "attacks": count}


def _is_one_weapon(blows: list[Blow]) -> bool:
    """`1-6/1-6 (bow)` is two shots."""
    return all(not blow.name and blow.dice == blows[-1].dice for blow in blows[:-1])


def _implied(blows: list[Blow], damage: list[Blow]) -> Figures:
    """What its words tell of a weapon's range and touch."""
    figures: Figures = {}
    if _is_one_weapon(blows) and (bands := missile_range(blows[-1].text)):
        figures["range"] = bands
    if "paraly" in _words(blows) or re.search(r", (all )?(plus|\+) paraly", _words(damage)):
        figures["on_hit"] = PARALYSIS
    return figures


def _by_weapon(blow: Blow) -> Blow:
    if blow.dice is not None or not _ARMED.search(blow.text):
        return blow
    plus = re.search(r"(?:weapon|sword)(?: type)? ?([+-] ?\d\d?)(?! to)", blow.text)
    dice = Notation.of(1, 6, int(plus[1].replace(" ", "")) if plus else 0)
    return replace(blow, dice=dice, doubt="a common weapon's")


def _unarmed(attacks: list[Routine] | int | str | None, damage: list[Blow], has_damage: bool) -> Figures:
    """For one whose text has no dice that a blow could do."""
    counts = [blow.count or 1 for blow in attacks[0]] if isinstance(attacks, list) and attacks else []
    count = attacks if isinstance(attacks, int) else sum(counts)
    figures: Figures = {"attacks": count or None}
    if re.match(r"(nil|none)\b", _words(damage)) or attacks == 0:
        figures["damage"] = "0"
    elif NO_FIGURE.fullmatch(_words(damage)) or (counts and not has_damage):
        figures["damage"] = Guess("1d6", "none is given")
    elif has_damage:
        figures["damage"] = Guess("0", "its attack has an effect, and no dice")
    if "paraly" in _words(damage) + (_words(attacks[0]) if isinstance(attacks, list) and attacks else ""):
        figures["damage"] = Guess("0", "its attack has an effect, and no dice")
        figures["on_hit"] = PARALYSIS
    return figures


def _others(found: list[Figures]) -> object:
    listed: dict[str, Figures] = {}
    doubts = []
    for number_, weapon in enumerate(found, 2):
        name = str(weapon["name"]).removeprefix("by ").capitalize()[:40]
        name = name if name and name not in listed else f"Attack {number_}"
        doubts += [f"{name}: {value.why}" for value in weapon.values() if isinstance(value, Guess)]
        bare = {key: value.value if isinstance(value, Guess) else value for key, value in weapon.items()}
        listed[name] = bare | {"name": name}
    return guessed(list(listed.values()), "; ".join(doubts))

"""What a brawler can do now."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from overbear_domain.fight.model.commands import Action
from overbear_domain.fight.model.ruleset import Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.arms import (
    attack_label,
    is_kindly,
    targets_listed,
    usable_powers,
    usable_weapons,
)
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl.checks import room_left, shares_of_room
from overbear_domain.rulesets.brawl.options import SIZES, Options, Size
from overbear_domain.rulesets.brawl.powers import preview
from overbear_domain.rulesets.brawl.rush import swipe_targets
from overbear_domain.rulesets.brawl.state import (
    Brawler,
    BrawlGame,
    at_mercy_of,
    is_free,
    members_on,
    pile_on,
    victim_of,
)

Verbs = tuple[str, ...]


_BLOWS: dict[str, type[c.Blow]] = {"punch": c.Punch, "wrestle": c.Wrestle, "attack": c.Attack}


def _living(game: BrawlGame, sight: Sight) -> list[Brawler]:
    return [each for each in sight.everyone(game) if "dead" not in each.conditions and not each.gone]


def could_rush(game: BrawlGame, combatant: Brawler) -> bool:
    return (
        combatant.side == game.turn.side
        and combatant.awake
        and not combatant.done
        and is_free(game, combatant)
    )


def _sizes_with_room(game: BrawlGame, victim: Brawler) -> list[Size]:
    _, share = shares_of_room(game.options, victim.size)
    left = room_left(game.options, members_on(game, victim), victim)
    return [size for size in SIZES if share[size] <= left]


def choices(game: BrawlGame, combatants: Sequence[Brawler], sight: Sight) -> dict[str, Verbs]:
    if game.board.rush:
        return {combatant.id: ("swipe",) for combatant in combatants}
    side, living = game.turn.side, _living(game, sight)
    blows = tuple(_BLOWS) if len(living) > 1 else ()
    rushers = sum(could_rush(game, each) for each in living)
    prey = any(each.side != side and each.can_be_held and not each.in_a_pile for each in living)
    overbear = ("overbear",) if prey and rushers > 1 else ()
    held = [each for each in living if each.pile and each.pile.side == side]
    sizes_with_room = {size for victim in held for size in _sizes_with_room(game, victim)}
    untie = ("untie",) if any(each.bound_limbs and not each.pile for each in living) else ()

    def verbs(combatant: Brawler) -> Verbs:
        if not combatant.has_action_in(game.turn.round):
            return ()
        if combatant.pile:
            return ("break_free",)
        if combatant.holding:
            return _members_choices(combatant, victim_of(game, combatant), sight)
        if combatant.blows_made:
            return blows
        join = ("join_pile",) if combatant.size in sizes_with_room else ()
        use = ("use",) if combatant.powers and usable_powers(combatant) else ()
        return (*overbear, *join, *blows, *use, *untie)

    return {combatant.id: verbs(combatant) for combatant in combatants}


def _members_choices(member: Brawler, victim: Brawler, sight: Sight) -> Verbs:
    if pile_on(victim).may_press:
        return ("press", "release")
    if at_mercy_of(victim, member) and sight.sees(victim.id):
        stab = ("attack",) if member.weapon_size == "S" else ()
        return ("bind", "punch", *stab, "release")
    return ("release",)


def off_turn(game: BrawlGame, combatant: Brawler) -> tuple[type[Action], ...]:
    """B18. The turn does not wait for a member, so an action that he left unused still lets him let go."""
    may_let_go = combatant.holding and not combatant.spent and "letting_go_late" in game.corrections
    return (c.Release,) if may_let_go else ()


def moves(game: BrawlGame, combatant: Brawler, verb: str, sight: Sight) -> Iterator[Move]:
    if game.board.rush:
        if verb == "swipe":
            for each in swipe_targets(game, game.board.rush):
                if sight.sees(each.id):
                    yield Move(c.Swipe(combatant.id, each.id), f"Swipe at {each.name}")
            yield Move(c.Swipe(combatant.id), "Let them roll")
    elif combatant.pile:
        if verb == "break_free" and not combatant.spent:
            yield Move(c.BreakFree(combatant.id), "Break free")
    elif combatant.holding:
        if not combatant.spent:
            yield from _members_moves(combatant, victim_of(game, combatant), verb, sight)
    elif verb in ("overbear", "join_pile", *_BLOWS, "use", "untie"):
        yield from _free_moves(game, combatant, verb, sight)


def _members_moves(member: Brawler, victim: Brawler, verb: str, sight: Sight) -> Iterator[Move]:
    seen, pile = sight.sees(victim.id), pile_on(victim)
    if verb == "release":
        yield Move(c.Release(member.id), "Let go")
    elif verb == "press" and pile.may_press:
        yield Move(c.Press(member.id), f"Press {victim.name} down" if seen else "Press")
    elif verb == "bind" and seen:
        yield Move(c.Bind(member.id, victim.id), f"Bind {victim.name}")
    elif verb in ("punch", "attack") and seen:
        yield Move(_BLOWS[verb](member.id, victim.id), f"{verb.title()} {victim.name}")


def _free_moves(game: BrawlGame, combatant: Brawler, verb: str, sight: Sight) -> Iterator[Move]:
    id, side = combatant.id, combatant.side
    everyone = sorted(_living(game, sight), key=lambda each: (each.side == side, not each.awake))
    if verb == "overbear":
        allies = tuple([each.id for each in everyone if each is not combatant and could_rush(game, each)])
        for each in everyone:
            if each.side != side:
                yield Move(c.Overbear(id, each.id), f"Overbear {each.name}", allies=allies)
    elif verb == "join_pile":
        for each in everyone:
            if each.pile and each.side != side:
                yield Move(c.JoinPile(id, each.id), f"Pile on {each.name}")
    elif verb == "untie":
        for each in sorted(everyone, key=lambda each: each.side != side):
            if each.bound_limbs:
                yield Move(c.Untie(id, each.id), f"Untie {each.name}")
    elif verb == "use":
        yield from _uses(game, combatant, everyone, sight)
    elif verb == "attack":
        others = [each for each in everyone if each is not combatant]
        for weapon in (weapons := usable_weapons(combatant)):
            for each in others[: targets_listed(weapons)] if weapon.name else others:
                yield Move(c.Attack(id, each.id, weapon.name or None), attack_label(weapon, each))
    else:
        for each in everyone:
            if each is not combatant:
                yield Move(_BLOWS[verb](id, each.id), f"{verb.title()} {each.name}")


def _uses(game: BrawlGame, combatant: Brawler, foes_first: list[Brawler], sight: Sight) -> Iterator[Move]:
    for power in (powers := usable_powers(combatant)):
        friends_first = sorted(
            foes_first, key=lambda each: (each.side != combatant.side, each.health == "unhurt")
        )
        for each in (friends_first if is_kindly(power) else foes_first)[: targets_listed(powers)]:
            command = c.Use(combatant.id, power.name, each.id)
            yield Move(command, f"Use {power.name} on {each.name}", preview(game, command, sight))


def enlist(game: BrawlGame, move: Move, sight: Sight) -> Move:
    command, combatants = move.command, game.combatants
    assert isinstance(command, c.Overbear)
    # How many fit would give away a size on a closed sheet, so such a victim is taken to be the smallest.
    size = combatants[command.target].size if sight.knows(command.target) else SIZES[0]
    allies = as_many_as_fit(
        game.options, combatants[command.actor], [combatants[id] for id in move.allies], size
    )
    return replace(move, command=replace(command, allies=tuple([each.id for each in allies])))


def as_many_as_fit(options: Options, leader: Brawler, allies: list[Brawler], victim: Size) -> list[Brawler]:
    """B19. Those of the allies for whom there is room, beginning with those who offered support."""
    whole, share = shares_of_room(options, victim)
    room, least, enlisted = whole - share[leader.size], min(share.values()), []
    for ally in sorted(allies, key=lambda ally: ally.supports != leader.id):
        if room < least:
            break
        if share[ally.size] <= room:
            enlisted.append(ally)
            room -= share[ally.size]
    return enlisted

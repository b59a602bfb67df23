"""A bot for `brawl`: pile onto a foe who is too much for one, rope him, and hit whoever is left."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from overbear_domain.fight.model.combatant import OUT_OF_THE_FIGHT
from overbear_domain.fight.model.commands import Aimed, Command
from overbear_domain.fight.model.ruleset import LegalMoves, Move
from overbear_domain.fight.model.sight import Sight
from overbear_domain.rulesets.adnd.arms import usable_weapons
from overbear_domain.rulesets.adnd.weapons import Weapon
from overbear_domain.rulesets.adnd.worth import is_harmful, power_worth, powers_at_hand, share_of, touch_worth
from overbear_domain.rulesets.brawl import commands as c
from overbear_domain.rulesets.brawl import rolls
from overbear_domain.rulesets.brawl.contests import Break, bind_roll
from overbear_domain.rulesets.brawl.state import (
    LIMBS,
    Brawler,
    BrawlGame,
    Rush,
    at_mercy_of,
    members_on,
    still_coming,
    victim_of,
)

_TURNS_THAT_CALL_FOR_A_PILE = 12
"""A foe who would take this many of his turns to fell is better dragged down."""
_ENOUGH_FOR_EACH = 4
_WORTH_A_RUSH = Fraction(3, 10)
_SAFE_GRIP = Fraction(1, 4)
"""While the victim's chance to break is above this, the pile needs another body."""
_KNOCK_OUT = 0.6
"""What a punch's chance to knock out is worth, in hit points."""
_WORTH_A_STRUGGLE = Fraction(1, 4)
"""One who is routed and held gives up, with less chance than this of breaking free."""
_FEW = 12
"""How many foes, or friends, he weighs each power on."""

_read_chance = lru_cache(maxsize=1024)(Fraction)


def choose(game: BrawlGame, combatant: Brawler, legal: LegalMoves, sight: Sight) -> Command | None:
    if game.board.rush:
        return _swipe(game, game.board.rush, legal("swipe"))
    if combatant.routed:
        return _retreat(game, combatant, legal, sight)
    if combatant.pile:
        return _first(legal("break_free"))
    if combatant.holding:
        if victim_of(game, combatant).surrendered:
            return _first(legal("release"))
        return _first(legal("press")) or _use_opening(game, combatant, legal)
    foes = {
        each.id: each
        for each in sight.everyone(game)
        if each.side != combatant.side and OUT_OF_THE_FIGHT.isdisjoint(each.conditions)
    }
    if combatant.has_whole_action and not any(at_mercy_of(foe, combatant) for foe in foes.values()):
        whole_turns_deed = (
            _use_power(game, combatant, foes, legal)
            or _join(game, foes, legal)
            or _rush(game, combatant, foes, legal)
            or _untie(game, combatant, legal)
        )
        if whole_turns_deed:
            return whole_turns_deed
    return _strike(game, combatant, foes, legal)[1]


def _retreat(game: BrawlGame, combatant: Brawler, legal: LegalMoves, sight: Sight) -> Command | None:
    """C15. He gets out of any pile, and flees."""
    if combatant.pile:
        holders = [each for each in members_on(game, combatant) if sight.sees(each.id)]
        has_hope = combatant.pile.stage == "struggling" and (
            not holders or Break(combatant, holders).chance >= _WORTH_A_STRUGGLE
        )
        return _first(legal("break_free" if has_hope else "surrender"))
    return _first(legal("release" if combatant.holding else "flee"))


def _use_power(
    game: BrawlGame, combatant: Brawler, foes: dict[str, Brawler], legal: LegalMoves
) -> Command | None:
    """If it is worth more than a turn of blows. Helping one who is hidden would show that he is there."""
    if not combatant.powers:
        return None
    living = [
        each for each in game.members(combatant.side) if "dead" not in each.conditions and not each.gone
    ]
    friends = [each for each in living if combatant.hidden or not each.hidden]
    neediest = sorted(friends, key=lambda each: each.hp / each.max_hp)[:_FEW]
    strongest = sorted(foes.values(), key=lambda each: -each.hp)[:_FEW]
    worth = {
        c.Use(combatant.id, power.name, each.id): power_worth(power, combatant, each)
        for power in powers_at_hand(combatant, game.turn.round)
        for each in (strongest if is_harmful(power) else neediest)
    }
    blows = _strike(game, combatant, foes, legal)[0] * combatant.attacks_in(game.turn.round)
    return max((use for use in worth if worth[use] > blows), key=worth.__getitem__, default=None)


def _first(moves: list[Move]) -> Command | None:
    return moves[0].command if moves else None


def _chance(move: Move) -> Fraction:
    """Unknown only with a hidden foe in the pile; then it is a toss-up."""
    return _read_chance(move.chance or "1/2")


def _swipe(game: BrawlGame, rush: Rush, moves: list[Move]) -> Command:
    """At the easiest to hit of those still coming."""
    coming = {each.id for each in still_coming(game, rush)}

    def worth(move: Move) -> tuple[bool, bool, Fraction]:
        assert isinstance(move.command, c.Swipe)
        return move.command.target in coming, move.command.target is None, _chance(move)

    return max(moves, key=worth).command


def _use_opening(game: BrawlGame, member: Brawler, legal: LegalMoves) -> Command | None:
    """B16. The side gets one deed, so he leaves it to a fellow member who can do more with it."""
    victim = victim_of(game, member)
    best, verb = _best_deed(game, member, victim)
    for other in members_on(game, victim):
        if not other.spent and not other.done and _best_deed(game, other, victim)[0] > best:
            return None
    return _first(legal(verb))


def _best_deed(game: BrawlGame, member: Brawler, victim: Brawler) -> tuple[float, str]:
    """With the share of the victim's remaining fight that it should take out of him."""
    deeds = [
        (float(bind_roll(member).chance) / (LIMBS - victim.bound_limbs), "bind"),
        (min(rolls.punch_damage(game.options, member).average / victim.hp, 1), "punch"),
    ]
    if member.weapon_size == "S":
        deeds.append((min(rolls.weapon_damage(game.options, member).highest / victim.hp, 1), "attack"))
    return max(deeds)


def _join(game: BrawlGame, foes: dict[str, Brawler], legal: LegalMoves) -> Command | None:
    slipping = {
        id for id, foe in foes.items() if foe.pile and Break(foe, members_on(game, foe)).chance > _SAFE_GRIP
    }
    return _first(legal("join_pile", slipping)) if slipping else None


def _rush(game: BrawlGame, combatant: Brawler, foes: dict[str, Brawler], legal: LegalMoves) -> Command | None:
    """A pile ties up all its members, so it wants numbers, and no weaker foe left loose to pick them off."""
    loose = [each for each in foes.values() if not each.in_a_pile]
    friends = sum(each.awake and not (each.in_a_pile or each.routed) for each in game.members(combatant.side))
    outnumbered = len(loose) == 1 or friends >= _ENOUGH_FOR_EACH * len(loose)
    if not outnumbered or not all(_is_tough(game, combatant, foe) for foe in loose):
        return None
    best = max(legal("overbear", foes), key=_chance, default=None)
    if best is None or _chance(best) < _WORTH_A_RUSH:
        return None
    assert isinstance(best.command, c.Overbear)
    willing = tuple(id for id in best.command.allies if not game.combatants[id].routed)
    return replace(best.command, allies=willing) if willing else None


def _is_tough(game: BrawlGame, combatant: Brawler, foe: Brawler) -> bool:
    damage = rolls.weapon_damage(game.options, combatant).average * combatant.attacks_in(game.turn.round)
    return (
        foe.hp
        >= _TURNS_THAT_CALL_FOR_A_PILE * damage * rolls.attack_roll(game.options, combatant, foe).chance
    )


def _untie(game: BrawlGame, combatant: Brawler, legal: LegalMoves) -> Command | None:
    """One rope off brings a bound friend back into the fight."""
    friends = {each.id for each in game.members(combatant.side) if each.conditions == ("bound",)}
    return _first(legal("untie", friends)) if friends else None


def _strike(
    game: BrawlGame, combatant: Brawler, foes: dict[str, Brawler], legal: LegalMoves
) -> tuple[float, Command | None]:
    """With weapon or fist, whichever hurts more, at the foe whom it should bring nearest to falling."""
    weapon = _best_weapon(game, combatant, foes) if combatant.weapons else combatant.own_weapon
    blows = combatant.blows_with(weapon, game.turn.round)
    blow = rolls.weapon_damage(
        game.options, combatant, weapon, blows[min(combatant.blows_made, len(blows) - 1)]
    )
    fist = rolls.punch_damage(game.options, combatant).average
    # One who is felled by fists soon gets up again, so a knock-out is only worth trying for early on.
    if all(foe.hp * 2 > foe.max_hp for foe in foes.values()):
        fist += _KNOCK_OUT
    damage, verb = max((blow.average, "attack"), (0 if weapon.on_hit else fist, "punch"))
    if any(at_mercy_of(foe, combatant) for foe in foes.values()):
        damage, verb = blow.highest, "attack"

    def worth(move: Move) -> tuple[bool, float]:
        assert isinstance(move.command, Aimed)
        foe = foes[move.command.target]
        return foe.awake, float(_chance(move)) * (share_of(foe, damage) + touch_worth(weapon, foe))

    moves = legal(verb, foes)
    if combatant.weapons and verb == "attack":
        name = weapon.name or None
        moves = [move for move in moves if isinstance(move.command, c.Attack) and move.command.weapon == name]
    best = max(moves, key=worth, default=None)
    return (worth(best)[1], best.command) if best else (0, None)


def _best_weapon(game: BrawlGame, combatant: Brawler, foes: dict[str, Brawler]) -> Weapon:
    """For a whole turn's attacks, on the strongest foe."""
    foe = max(foes.values(), key=lambda each: each.hp, default=None)

    def worth(weapon: Weapon) -> float:
        assert foe is not None
        blows = combatant.blows_with(weapon, game.turn.round)
        damage = sum(rolls.weapon_damage(game.options, combatant, weapon, dice).average for dice in blows)
        chance = rolls.attack_roll(game.options, combatant, foe, weapon=weapon).chance
        return float(chance) * (damage / foe.hp + len(blows) * touch_worth(weapon, foe))

    return max(usable_weapons(combatant), key=worth) if foe else combatant.weapon_in_hand

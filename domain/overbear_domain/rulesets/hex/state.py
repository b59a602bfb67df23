"""A combatant on the hex map, and what his turn has left."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from overbear_domain.dice.notation import Notation
from overbear_domain.dice.sums import mean_sum
from overbear_domain.fight.model.combatant import ONE_TURN_LOST
from overbear_domain.fight.model.game import Game
from overbear_domain.fight.model.sight import GM_SIGHT, Sight
from overbear_domain.rulesets.adnd.sheet import Adventurer
from overbear_domain.rulesets.adnd.weapons import Weapon, blows
from overbear_domain.rulesets.hex.map import Hex, Map, neighbours
from overbear_domain.rulesets.hex.options import Options, Points

_HEAVIEST = 100_000_000
UNSET = -1

Pounds = Annotated[int, Meta(ge=0, le=_HEAVIEST)] | Annotated[float, Meta(ge=0, le=_HEAVIEST)]


class HexCombatant(Adventurer, kw_only=True):
    weight: Annotated[Pounds, Meta(title="Weight (lb)")]
    gear: Annotated[Pounds, Meta(title="Gear (lb)")] = 0
    action_points: Annotated[
        Points | None, Meta(title="Action points a turn", description="In place of the fight's own figure.")
    ] = None
    stride: Annotated[int, Meta(ge=1, le=8, description="The hexes that an action point buys.")] = 1
    bare_head: Annotated[bool, Meta(title="Bare head", description="A critical hit may be worse.")] = False
    bloodless: Annotated[bool, Meta(description="He does not bleed.")] = False
    at: Annotated[Hex | None, Meta(title="Hex")] = None
    """None for the dead, the fled and the fallen, who leave the map (H2, C14, H19)."""
    ap: Annotated[int, Meta(ge=0, le=20, title="Action points")] = UNSET
    attacks_made: int = 0
    overbearing: str | None = None
    overbears_left: int = 0
    fouled: bool = False
    """He shares his hex (H21)."""
    attacks_to_lose: int = 0
    """From his next turn (H23)."""
    attacks_lost: int = 0
    """From this one."""
    wounds: int = 0
    """Those that bleed (H24)."""

    def attacks_in(self, round: int) -> int:
        if self.wielding or self.attacks_lost:
            return len(self.blows_with(self.weapon_in_hand, round))
        return len(blows(self.damage, self.attacks, round))

    def blows_with(self, weapon: Weapon, round: int) -> tuple[Notation, ...]:
        """H23. One who is staggered is short of his biggest, and keeps at least one."""
        whole = blows(weapon.damage, weapon.attacks or self.attacks, round)
        if not self.attacks_lost:
            return whole
        smallest_first = sorted(range(len(whole)), key=lambda each: mean_sum(whole[each]) + whole[each].plus)
        return tuple(whole[each] for each in sorted(smallest_first[: max(len(whole) - self.attacks_lost, 1)]))


HexGame = Game[HexCombatant, Map, Options]


def filled(game: HexGame, sight: Sight = GM_SIGHT) -> dict[str, HexCombatant]:
    """Who is in each hex, as far as the sight goes. Of two who share one, the later."""
    combatants = sight.everyone(game) if sight.unseen else game.combatants.values()
    return {each.at: each for each in combatants if each.at}


def adjacent(one: HexCombatant, other: HexCombatant) -> bool:
    return one.at is not None and other.at in neighbours(one.at)


def occupants(game: HexGame, hex: str | None, sight: Sight = GM_SIGHT) -> list[HexCombatant]:
    return [each for each in game.combatants.values() if each.at == hex and each.id not in sight.unseen]


def beside(game: HexGame, combatant: HexCombatant, sight: Sight) -> list[HexCombatant]:
    around = neighbours(combatant.at) if combatant.at else ()
    return [each for each in game.combatants.values() if each.at in around and each.id not in sight.unseen]


def sharing_with(game: HexGame, combatant: HexCombatant, sight: Sight = GM_SIGHT) -> HexCombatant | None:
    """H21. Whoever else is in his hex."""
    return next((each for each in occupants(game, combatant.at, sight) if each.id != combatant.id), None)


def fouled_with(game: HexGame, combatant: HexCombatant) -> HexCombatant | None:
    """The same, if they hinder each other. So this one is hidden only if he is too."""
    return sharing_with(game, combatant) if combatant.fouled else None


def threatened(game: HexGame, combatant: HexCombatant) -> HexCombatant | None:
    """C14, H17, H25. A foe next to him who can act. One who is hidden would be given away by counting."""
    near = beside(game, combatant, GM_SIGHT)
    return next(
        (each for each in near if each.side != combatant.side and each.awake and not each.hidden), None
    )


def full_points(options: Options, combatant: HexCombatant) -> int:
    """H3, H17. The action points with which he begins a turn."""
    return combatant.action_points or options.action_points


def has_whole_turn(options: Options, actor: HexCombatant) -> bool:
    """H7, C22. An overbear or a power costs every action point, so he must have spent none."""
    return actor.ap >= (actor.action_points or options.action_points) and not actor.attacks_made


def paid_attack_left(game: HexGame, combatant: HexCombatant) -> bool:
    """H3. The first attack pays for the rest."""
    return 0 < combatant.attacks_made < combatant.attacks_in(game.turn.round)


def can_attack(game: HexGame, combatant: HexCombatant) -> bool:
    """H3, H7. The first attack pays for the rest, and an overbear leaves nothing to pay with."""
    if combatant.attacks_made:
        return combatant.attacks_made < combatant.attacks_in(game.turn.round)
    return combatant.ap >= game.options.attack_cost


def being_overborne(game: HexGame, combatant: HexCombatant) -> HexCombatant | None:
    """H13. The target that he may overbear again, if there is one."""
    if not combatant.overbears_left or (target := game.combatants.get(combatant.overbearing or "")) is None:
        return None
    # Otherwise his turn would tell the table whether the hidden one still stands beside him.
    if target.hidden and not combatant.hidden and "overbears_in_sight" in game.corrections:
        return None
    return target if not target.down and adjacent(combatant, target) else None


def awaits(game: HexGame, combatant: HexCombatant) -> bool:
    """H3. The turn waits for anyone with an action point, a paid attack or a further overbear."""
    if combatant.at is None:
        return False
    if combatant.ap > 0 or (combatant.attacks_made and paid_attack_left(game, combatant)):
        return True
    return combatant.overbears_left > 0 and being_overborne(game, combatant) is not None


def refresh(options: Options, combatant: HexCombatant) -> HexCombatant:
    if combatant.attacks_to_lose or combatant.attacks_lost or combatant.wielding is not None:
        combatant = replace(
            combatant, attacks_lost=combatant.attacks_to_lose, attacks_to_lose=0, wielding=None
        )
    ap = combatant.action_points or options.action_points
    if combatant.ap == ap and not (
        combatant.attacks_made or combatant.overbearing or combatant.overbears_left
    ):
        return combatant
    return replace(combatant, ap=ap, attacks_made=0, overbearing=None, overbears_left=0)


def conditions_of(options: Options, combatant: HexCombatant) -> tuple[str, ...]:
    """C9: while he is down, that alone shows."""
    if combatant.hp <= 0:
        return ("dead",) if combatant.is_dead(options) else ("down",)
    conditions: tuple[str, ...] = ("bleeding",) if combatant.wounds else ()
    if combatant.fouled:
        conditions += ("fouled",)
    if combatant.attacks_to_lose or combatant.attacks_lost:
        conditions += ("staggered",)
    return (*conditions, "stunned") if combatant.lost_turns else conditions


def impose(combatant: HexCombatant, conditions: frozenset[str]) -> HexCombatant:
    """Wounds and lost attacks go on underneath being down or fallen, where the GM is not shown them."""
    lost_turns = (combatant.lost_turns or ONE_TURN_LOST) if "stunned" in conditions else 0
    combatant = replace(combatant, lost_turns=lost_turns)
    if "bleeding" in conditions:
        combatant = replace(combatant, wounds=combatant.wounds or 1)
    elif "bleeding" in combatant.conditions:
        combatant = replace(combatant, wounds=0)
    if "staggered" in conditions and not (combatant.attacks_to_lose or combatant.attacks_lost):
        return replace(combatant, attacks_to_lose=1)
    if "staggered" in combatant.conditions and "staggered" not in conditions:
        return replace(combatant, attacks_to_lose=0, attacks_lost=0)
    return combatant

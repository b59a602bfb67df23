"""A brawler, the pile that may be on top of him, and the rush that may be coming."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from overbear_domain import limits
from overbear_domain.fight.model.game import Game
from overbear_domain.rulesets.adnd.sheet import Adventurer
from overbear_domain.rulesets.brawl.options import Armour, Options, Size
from overbear_domain.values import Value

LIMBS = 4

Stage = Literal["struggling", "overborne", "got_the_bastard"]
STAGES: tuple[Stage, ...] = get_args(Stage)


class Pile(Value):
    side: str
    members: tuple[str, ...]
    """In the order that they joined, which is the order of their dice (B13)."""
    stage: Stage = "struggling"
    may_press: bool = False

    @property
    def has_opening(self) -> bool:
        """B18. Whether its members have anything to do but let go."""
        return self.may_press or self.stage == "got_the_bastard"


class Brawler(Adventurer, kw_only=True):
    size: Annotated[Size, Meta(title="Size")] = "M"
    armour: Annotated[Armour, Meta(title="Armour", description="It hinders his own wrestling.")] = "none"
    weapon_size: Annotated[
        Size, Meta(title="Weapon size", description="Only an S weapon can be used from inside a pile.")
    ] = "M"
    knuckles: Annotated[bool, Meta(title="Gauntlets or brass knuckles")] = False
    temporary: Annotated[
        int,
        Meta(
            ge=0,
            le=2 * limits.HIT_POINTS,
            title="Temporary damage",
            description="How many of the lost hit points will come back.",
        ),
    ] = 0
    bound_limbs: Annotated[int, Meta(ge=0, le=LIMBS, title="Bound limbs")] = 0
    tally: int = 0
    """The points of punching and wrestling damage taken since the last real one (B8)."""
    hit_in_round: int = 0
    blows_made: int = 0
    spent: bool = False
    """Whether this turn's action is used up, whatever attacks he had."""
    pile: Pile | None = None
    """The pile on top of him."""
    holding: str | None = None
    """The victim of the pile that he is a member of."""

    @property
    def awake(self) -> bool:
        """B17. With every limb bound he can no more act than if he were out cold."""
        if self.lost_turns or self.gone or self.surrendered or (self.effects and self.helpless):
            return False
        return self.hp > 0 and self.bound_limbs < LIMBS

    @property
    def can_be_held(self) -> bool:
        """B10, B17, C14. Neither surrender nor helplessness gets him out from under a pile."""
        return self.hp > 0 and not self.lost_turns and self.bound_limbs < LIMBS and not self.gone

    @property
    def in_a_pile(self) -> bool:
        return self.pile is not None or self.holding is not None

    @property
    def has_whole_action(self) -> bool:
        return not self.spent and not self.blows_made

    @property
    def usable_strength(self) -> int:
        """B17. Each bound limb halves it, down to 1."""
        return max(self.strength >> self.bound_limbs, 1)

    def has_action_in(self, round: int) -> bool:
        return not self.spent and (not self.blows_made or self.blows_made < self.attacks_in(round))


class Rush(Value):
    """An overbear that waits for its victim's swipes (B11)."""

    victim: str
    side: str
    attackers: tuple[str, ...]
    sitting_out: tuple[str, ...] = ()
    swipes_made: int = 0
    modifier: int = 0
    """The GM's, for the roll that follows the swipes (C19)."""


class Floor(Value):
    """There is no map. Piles are kept with their victims."""

    rush: Rush | None = None


BrawlGame = Game[Brawler, Floor, Options]


def initial(options: Options) -> Floor:
    options.check()
    return Floor()


def pile_on(victim: Brawler) -> Pile:
    assert victim.pile is not None
    return victim.pile


def victim_of(game: BrawlGame, member: Brawler) -> Brawler:
    assert member.holding is not None
    return game.combatants[member.holding]


def members_on(game: BrawlGame, victim: Brawler) -> list[Brawler]:
    return [game.combatants[id] for id in pile_on(victim).members]


def still_coming(game: BrawlGame, rush: Rush) -> list[Brawler]:
    """B12. Those left: not hit by a swipe, and not taken out of it by the GM."""
    hit = set(rush.sitting_out)
    unhit = [game.combatants[id] for id in rush.attackers if id not in hit]
    return [each for each in unhit if each.awake]


def at_mercy_of(victim: Brawler, actor: Brawler) -> bool:
    """B16. Whether the actor's side has the victim on the last rung."""
    pile = victim.pile
    return pile is not None and pile.stage == "got_the_bastard" and pile.side == actor.side


def is_free(game: BrawlGame, combatant: Brawler) -> bool:
    """Whether he could lead or join an overbear, given that it is his turn."""
    return combatant.has_whole_action and not combatant.in_a_pile


def awaits(game: BrawlGame, combatant: Brawler) -> bool:
    """B18. The turn does not wait for a member while his pile has nothing open to it."""
    if combatant.spent or (
        combatant.blows_made and combatant.blows_made >= combatant.attacks_in(game.turn.round)
    ):
        return False
    return combatant.holding is None or pile_on(victim_of(game, combatant)).has_opening


def pending(game: BrawlGame) -> str | None:
    return game.board.rush.victim if game.board.rush else None


def refresh(options: Options, combatant: Brawler) -> Brawler:
    if combatant.pile and combatant.pile.may_press:
        combatant = replace(combatant, pile=replace(combatant.pile, may_press=False))
    if combatant.blows_made or combatant.spent:
        return replace(combatant, blows_made=0, spent=False, wielding=None)
    return combatant


def conditions_of(options: Options, combatant: Brawler) -> tuple[str, ...]:
    """C9: while he is down, that alone shows."""
    if combatant.hp <= 0:
        return ("dead",) if combatant.is_dead(options, combatant.temporary) else ("down",)
    if combatant.pile:
        return (combatant.pile.stage,)
    bound = ("bound",) if combatant.bound_limbs == LIMBS else ()
    return (*bound, "knocked_out") if combatant.lost_turns else bound

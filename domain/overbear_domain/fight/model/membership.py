"""The part of a fight that undo leaves alone: who sits where, and whether it is over."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from overbear_domain.fight.model.colours import Colour
from overbear_domain.fight.model.pictures import Portrait
from overbear_domain.fight.model.result import Declared
from overbear_domain.seats import BOT, GM
from overbear_domain.values import Value


class Speaker(Value):
    """How a player's talk is found in the story: it has his name, and follows the commit that seated him."""

    name: str
    seated: int


class Enrolment(Value):
    """A fight's place in a campaign, whose tokens are then the only ones that open it."""

    id: str
    has_begun: bool = False
    party: dict[str, str] = field(default_factory=dict)
    """Each character's id here, by his id in the campaign."""
    followed: int = 0
    """The campaign's clock when its seats were last taken up."""
    founded: tuple[int, str] | None = None
    """If the campaign grew out of this fight: at which commit, and under what name."""


class Membership(Value):
    seats: dict[str, str] = field(default_factory=dict)
    """Each player's name, by seat."""
    seated: int = 0
    """How many seats were ever made, so that an ended seat's id is never used again."""
    owners: dict[str, str] = field(default_factory=dict)
    """The seat of each combatant that is not the GM's own."""
    stood_in: frozenset[str] = frozenset()
    """The players' combatants whom a bot plays for now. Each keeps his seat in `owners`."""
    offered: frozenset[str] = frozenset()
    generations: dict[str, int] = field(default_factory=dict)
    """The number of each link's or seat's token, which is derived from it. It rises at each reissue."""
    next_generation: int | None = None
    """Once commits have been lost, every new token takes its number from here instead."""
    seated_at: dict[str, int] = field(default_factory=dict)
    """The commit that made each seat."""
    devices: dict[str, str] = field(default_factory=dict)
    """The seat that each browser made, by the digest of its secret, until that seat is reissued."""
    known_devices: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The digest of every device that each seat has been used from."""
    asking: dict[str, str] = field(default_factory=dict)
    """The seat that each newcomer says is his, until the GM answers."""
    returned: dict[str, str] = field(default_factory=dict)
    """The same, once the GM has agreed. The newcomer's own seat is then only a way into that one."""
    side_links: dict[str, str] = field(default_factory=dict)
    """Each side that has a link and a chat of its own, by the name of that link."""
    seat_sides: dict[str, str] = field(default_factory=dict)
    """The side of each player who is on one of those."""
    colours: dict[str, Colour] = field(default_factory=dict)
    """Those that the GM has picked, by side."""
    shows_chances: bool = False
    """Whether everyone may follow each side's chances while the fight is under way."""
    party_sides: tuple[str, ...] = ()
    """Those that came from a campaign. They are listed first, so they have the same shape in every fight."""
    portraits: dict[str, Portrait] = field(default_factory=dict)
    """The latest change of each combatant's, so that an undo can leave it in place."""
    campaign: Enrolment | None = None
    preparing: bool = False
    """The set-up is still the GM's alone."""
    finished: bool = False
    declared: Declared | None = None
    published: bool = False
    is_imported: bool = False
    imported_as: str | None = None
    """The name that the latest import gave the fight, which no undo takes away."""

    def with_new_token(self, holder: str, generation: int | None = None) -> Self:
        following = self.next_generation
        if generation is None and following is not None:
            generation, following = following, following + 1
        elif generation is None:
            generation = self.generations.get(holder, 0) + 1
        return replace(self, generations=self.generations | {holder: generation}, next_generation=following)

    def with_owners(self, owners: dict[str, str]) -> Self:
        """A bot stands in for one player, so it stops when the combatant changes hands."""
        kept = frozenset(id for id in self.stood_in if owners.get(id) == self.owners[id])
        return replace(self, owners=owners, stood_in=kept)

    def played_by_bots(self) -> set[str]:
        return {id for id, seat in self.owners.items() if seat == BOT} | self.stood_in

    def controls(self, seat: str | None, combatant: str) -> bool:
        if self.owners.get(combatant, GM) == seat:
            return True
        return seat == GM or (seat == BOT and combatant in self.stood_in)

    def is_players(self, combatant: str) -> bool:
        return combatant in self.offered or self.owners.get(combatant) in self.seats

    def name_of(self, seat: str) -> str:
        return self.seats.get(seat) or ("a bot" if seat == BOT else "GM")

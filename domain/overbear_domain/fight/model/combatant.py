"""The part of a combatant's sheet that every rule set has."""

from typing import Annotated, Literal

from msgspec import Meta

from overbear_domain import limits
from overbear_domain.fight.model.effects import Effect
from overbear_domain.fight.model.pictures import PictureId
from overbear_domain.values import Id, Name, Value

HitPoints = Annotated[int, Meta(ge=-limits.HIT_POINTS, le=limits.HIT_POINTS)]

SHEET = ("name", "side", "hp", "max_hp", "shield", "hidden", "open")
"""The fields below that the GM may write."""

EXTRAS = ("morale", "note")
"""More of them, which most sheets leave alone. A view holds each only where it is not at its default."""

GMS_ALONE = "note"
"""The one field that stays the GM's on an open sheet."""

OUT_OF_THE_FIGHT = frozenset({"down", "dead", "bound", "fled", "surrendered", "fallen"})

CONDITIONS = ("routed", "surrendered", "fled")
"""Those that the GM may put on and take off in every rule set."""

ONE_TURN_LOST = 2
"""The `lost_turns` of one who sits out his side's next turn, and is free when the one after begins."""


class Combatant(Value, kw_only=True):
    """A rule set extends this with its own fields."""

    id: Id
    name: Annotated[Name, Meta(title="Name")]
    side: Annotated[Name, Meta(title="Side")]
    hp: Annotated[HitPoints, Meta(title="Hit points")]
    max_hp: Annotated[int, Meta(ge=1, le=limits.HIT_POINTS, title="Full hit points")]
    shield: Annotated[bool, Meta(title="Shield")] = False
    hidden: Annotated[
        bool, Meta(title="Hidden", description="Only the GM and its own player see this combatant.")
    ] = False
    open: Annotated[bool, Meta(title="Open sheet", description="Everyone may read this sheet.")] = False
    morale: Annotated[
        Annotated[int, Meta(ge=2, le=20)] | None,
        Meta(title="Morale", description="A check of 2d10 over it routs him. Blank: he never checks."),
    ] = None
    note: Annotated[
        str,
        Meta(
            max_length=limits.NOTE_LENGTH,
            title="GM's note",
            description="Players do not see it, even on an open sheet.",
            extra_json_schema={"multiline": True},
        ),
    ] = ""
    image: Annotated[PictureId | None, Meta(title="Portrait")] = None
    conditions: tuple[str, ...] = ()
    """As last announced by `StateChanged`."""
    effects: tuple[Effect, ...] = ()
    lost_turns: int = 0
    """How many more of his side's turns must begin before he can act again (C8)."""
    done: bool = False
    supports: str | None = None
    gone: Literal["fled", "fallen"] | None = None
    """How he left the board (C14, H19)."""
    surrendered: bool = False
    routed: bool = False
    tested: bool = False
    """Whether he has checked morale with half of his side out (C15)."""

    @property
    def down(self) -> bool:
        return self.hp <= 0

    @property
    def awake(self) -> bool:
        """Whether no condition keeps him from acting."""
        return self.hp > 0 and not (
            self.lost_turns or self.gone or self.surrendered or (self.effects and self.helpless)
        )

    @property
    def helpless(self) -> bool:
        return bool(self.effects) and any(effect.helpless for effect in self.effects)

    @property
    def health(self) -> str:
        """The rough word that anyone can tell by looking."""
        if self.hp >= self.max_hp:
            return "unhurt"
        if self.hp * 4 > self.max_hp * 3:
            return "scratched"
        if self.hp * 3 > self.max_hp:
            return "hurt"
        return "badly hurt" if self.hp > 0 else "down"

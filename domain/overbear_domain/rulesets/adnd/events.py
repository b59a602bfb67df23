"""The events that `hex` and `brawl` share: what each does to the game, and how it is told."""

from typing import Any, TypeVar, assert_never

from msgspec.structs import replace

from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.game import Game
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.rulesets.adnd.weapons import SaveCategory

G = TypeVar("G", bound=Game[Any, Any, Any])

_AGAINST = {
    "death": "death",
    "wand": "wands",
    "petrification": "petrification",
    "breath": "breath",
    "spell": "spells",
}


class PowerUsed(Event, tag="PowerUsed"):
    who: str
    name: str
    caught: tuple[str, ...]
    target: str | None = None
    at: str | None = None
    rolls: tuple[Roll, ...] = ()
    """Its damage or its healing."""
    uses: int | None = None
    """How many are left, where they are counted."""
    unlisted: bool = False


class SavesRolled(Event, tag="SavesRolled"):
    against: SaveCategory
    rolls: tuple[Roll, ...]
    """One for each who rolled."""
    involved: tuple[str, ...] = ()
    """Whoever brought it about, and at whom he aimed. If either is hidden, all the dice were secret."""


AdndEvent = PowerUsed | SavesRolled


def evolve_shared(game: G, event: AdndEvent) -> G:
    if isinstance(event, SavesRolled) or event.uses is None:
        return game
    powers = game.combatants[event.who].powers
    left = [replace(each, uses=event.uses) if each.name == event.name else each for each in powers]
    return game.changing(event.who, powers=tuple(left))


def narrate_shared(event: AdndEvent, perspective: Perspective) -> StoryLine | None:
    match event:
        case PowerUsed():
            return _power_used(event, perspective)
        case SavesRolled():
            if not perspective.sight.sees(*event.involved):
                return None
            heading, passes, fails = (
                f"Against {_AGAINST[event.against]}",
                ("saves", "save"),
                ("fails", "fail"),
            )
            line = perspective.group_roll("SavesRolled", heading, event.rolls, passes, fails)
            return line and showing_gms_say(line)
        case _:
            assert_never(event)


def _power_used(event: PowerUsed, perspective: Perspective) -> StoryLine:
    caught = perspective.sight.seen(event.caught)
    text = f"{perspective.name(event.who)} uses {event.name}"
    if event.target is None:
        text += f" at {event.at}, catching {perspective.crowd(caught)}"
    elif others := [id for id in caught if id != event.target]:
        text += f" on {perspective.name(event.target)}, catching {perspective.crowd(others)} too"
    elif event.target != event.who:
        text += f" on {perspective.name(event.target)}"
    return StoryLine(
        "PowerUsed",
        f"{text}.",
        event.who,
        event.target,
        others=caught,
        to=event.at,
        rolls=perspective.sight.rolls(*event.rolls),
        gm=event.unlisted,
    )


def showing_gms_say(line: StoryLine) -> StoryLine:
    """C19. A line whose roll has the GM's modifier says so, and is marked as his."""
    if line.rolls and (modifiers := line.rolls[0].modifiers) and modifiers[-1].gm:
        return replace(line, text=f"{line.text[:-1]}, with {modifiers[-1].value:+} from the GM.", gm=True)
    return line

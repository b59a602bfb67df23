"""What a rule set gives the fight. docs/architecture.md walks through writing one."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol

from overbear_domain.dice.odds import Odds
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model.commands import Command
from overbear_domain.fight.model.events import Event, GameEvent
from overbear_domain.fight.model.game import B, F, Game, O
from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.values import Message, Value


class Move(Value, omit_defaults=True):
    """One whole command that a combatant might give now."""

    command: Command
    label: str
    preview: Message | None = None
    """What the board should show beforehand."""
    allies: tuple[str, ...] = ()
    """Who could be named in the command's `with`."""
    chance: str | None = None
    refused: str | None = None


class LegalMoves(Protocol):
    def __call__(self, verb: str, targets: Container[str] | None = None) -> list[Move]:
        """A bot's legal moves of one verb. Naming `targets` spares the trial of those aimed elsewhere."""


class Sample(Value):
    """A ready-made fight that shows off a rule set."""

    id: str
    rules: str
    name: str
    about: str
    players: str
    """The side that is offered to players."""
    combatants: tuple[Message, ...]
    options: Message | None = None

    def commands(self) -> list[Message]:
        """What the GM would send after creating the fight."""
        return [
            {"do": "configure", "open_sheets": True},
            {"do": "add", "combatants": self.combatants},
            {"do": "offer", "side": self.players},
        ]


def _nothing(_game: object, _cause: object) -> tuple[()]:
    return ()


def _nobody(_game: object) -> None:
    return None


def _anyone(_game: object, _combatant: object) -> bool:
    return True


@dataclass(frozen=True, eq=False, kw_only=True)
class RuleSet(Generic[F, B, O]):
    """A game's own types and pure functions. The fight supplies seats, turns, undo, secrecy and the log."""

    name: str
    title: str
    about: str
    glossary: Mapping[str, str]
    samples: Sequence[Sample] = ()

    options: type[O]
    combatant: type[F]
    board: type[B]
    commands: Any
    """The union of its `Action`s and `Tool`s."""
    events: Any
    """The union of its `Event`s."""

    sheet: tuple[str, ...]
    """The fields, beyond the common ones, that only the GM changes. They go to whoever may read the sheet."""
    figures: tuple[str, ...] = ()
    """Like `sheet`, but changed by play: left out of forms, and of copies."""
    evident: tuple[str, ...] = ()
    """Those of `figures` that anyone can tell by looking."""
    conditions: tuple[str, ...] = ()
    """Those that the GM may put on and take off."""

    initial: Callable[[O], B]
    """The empty board. It refuses options that do not fit together."""
    admit: Callable[[Game[F, B, O], Sequence[F]], Sequence[F]]
    """Checks combatants as the GM adds or edits them, and finds places for those without one."""
    impose: Callable[[F, frozenset[str]], F]
    """The combatant with just these of `conditions`."""
    refresh: Callable[[O, F], F]
    """The combatant as his side's turn begins. It is part of replay, so it only resets."""

    decide: Callable[[Game[F, B, O], Any, Dice, Sight], Iterable[Event]]
    """A command's events, for a sender with this sight. Any refusal comes before the first event or die."""
    react: Callable[[Game[F, B, O], GameEvent], Iterable[Event]] = _nothing
    """What follows at once from one of the common events, such as `TurnEnded` or `Removed`."""
    settle: Callable[[Game[F, B, O], Dice], Iterable[Event]] = _nothing
    """What must follow from the state, whatever brought it about. Called until it has nothing to add."""
    evolve: Callable[[Game[F, B, O], Any], Game[F, B, O]]

    conditions_of: Callable[[O, F], tuple[str, ...]]
    """Sorted. The fight announces each change with `StateChanged`."""
    awaits: Callable[[Game[F, B, O], F], bool]
    """Whether the turn waits for this combatant, who is awake and has not ended his turn (C3)."""
    pending: Callable[[Game[F, B, O]], str | None] = _nobody
    """Whose decision everyone waits for (C5)."""

    choices: Callable[[Game[F, B, O], Sequence[F], Sight], Mapping[str, tuple[str, ...]]]
    """The verbs open to these combatants, whose turn or decision it is. One with none may be left out.

    It runs after every commit.
    """
    moves: Callable[[Game[F, B, O], F, str, Sight], Iterable[Move]]
    """One verb's moves. Those with a `target` are then tried against the rules; the rest must be legal."""
    verbs: tuple[str, ...]
    """Every verb that `moves` knows, in the order to list them."""
    joint: bool = False
    """Whether any action is made together, so that `support` is worth offering."""
    may_team_up: Callable[[Game[F, B, O], F], bool] = _anyone
    """Whether a combatant for whom the turn waits is free to lead or join such an action."""
    enlist: Callable[[Game[F, B, O], Move, Sight], Move] | None = None
    """Fills in a move's `with`, once its `allies` are narrowed to those whom the seat may name."""
    odds: Callable[[Game[F, B, O], Any, Sight], Odds | None]
    """Of a command already known to be legal. None if it rolls nothing."""
    bot: Callable[[Game[F, B, O], F, LegalMoves, Sight], Command | None]
    """Picks among the legal moves of each verb. None ends the combatant's turn."""

    show: Callable[[F, Sight], Message] | None = None
    """What else a viewer gets of a combatant, or gets otherwise. It depends on its arguments alone."""
    show_board: Callable[[O, B, Sight], Message]
    narrate: Callable[[Any, Perspective], StoryLine | None]

    aliases: Mapping[str, str] = field(default_factory=dict)
    """The attribute behind each field of `sheet` whose name Python cannot use."""


Rules = RuleSet[Any, Any, Any]
Events = Iterator[Event]

"""What a rule set gives the fight. docs/rule-sets.md walks through writing one."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar, get_args

from msgspec.structs import fields

from overbear_domain.dice.odds import Odds
from overbear_domain.dice.sources import Dice
from overbear_domain.fight.model import defaults
from overbear_domain.fight.model.combatant import CONDITIONS, Combatant
from overbear_domain.fight.model.commands import Action, Aimed, Command, CommonAction, Joint
from overbear_domain.fight.model.events import (
    Event,
    GameEvent,
    Passed,
    RoundEnded,
    TurnEnded,
    TurnStarted,
    Wounded,
)
from overbear_domain.fight.model.game import B, F, Game, O
from overbear_domain.fight.model.sight import Sight
from overbear_domain.fight.model.story_line import Perspective, StoryLine
from overbear_domain.values import Message, Value

G = TypeVar("G")

_TOLD_ALIKE = frozenset[type[Event]]({Passed, RoundEnded, TurnEnded, TurnStarted, Wounded})

Brief = Mapping[str, str]
"""A game as a newcomer needs it: a few sentences under each of a few headings."""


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
    warning: str | None = None
    """What it gives up, where a newcomer would not expect that."""
    standing: bool = False
    """An offer of support that he has already made."""


class Verb(Value, omit_defaults=True):
    """One kind of move, as it is explained to someone who has not read the rules."""

    label: str
    gist: str = ""
    """Two or three words to go under the label: what it costs, or what sets it apart."""
    about: str = ""
    refused: str | None = None
    """Why it is not possible, should it have no moves at all."""
    friendly: bool = False
    """Whether it is harmless to an ally."""
    last_resort: bool = False
    """Whether it should never be suggested unasked."""
    form: str | None = None
    """For a verb that has no moves, since it needs words: which of the rule set's forms asks for them."""


class LegalMoves(Protocol):
    def __call__(self, verb: str, targets: Container[str] | None = None) -> list[Move]:
        """A bot's legal moves of one verb. Naming `targets` spares the trial of those aimed elsewhere."""

    def may_enlist(self, ally: Combatant) -> bool:
        """Whether the bots play that ally, or he has offered this one his support (C6)."""


@dataclass(frozen=True)
class Total(Generic[G]):
    """A limit on something that a crowd could otherwise multiply."""

    noun: str
    most: int
    count: Callable[[G], int]


class Preset(Value):
    """Several house rules under one name."""

    name: str
    label: str
    about: str
    options: tuple[tuple[str, Any], ...]


class Brush(Value):
    """One kind of terrain, as it is offered to the GM."""

    kind: str
    about: str
    fields: tuple[str, ...] = ()
    """Those of the `terrain` command that go with this kind alone."""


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


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class RuleSet(Generic[F, B, O]):
    """A game's own types and pure functions. The fight supplies seats, turns, undo, secrecy and the log.

    Whatever is left out shows nothing, tells nothing and changes nothing, unless it says otherwise here.
    """

    name: str
    title: str
    about: str
    commands: Any
    """The union of its `Action`s and `Tool`s, in the order to list their moves."""
    events: Any
    """The union of its `Event`s."""
    decide: Callable[[Game[F, B, O], Any, Dice, Sight], Iterable[Event]]
    """A command's events, for a sender with this sight. Any refusal comes before the first event or die."""

    glossary: Mapping[str, str] = field(default_factory=dict)
    brief: Callable[[O], Brief] | None = None
    samples: Sequence[Sample] = ()

    options: type[O] = defaults.OPTIONS
    combatant: type[F] = defaults.COMBATANT
    board: type[B] = defaults.BOARD
    initial: Callable[[O], B] | None = None
    """The empty board, if `board()` will not do. It refuses options that do not fit together."""

    sheet: tuple[str, ...] = ()
    """The fields, beyond the common ones, that only the GM changes. They go to whoever may read the sheet."""
    extras: tuple[str, ...] = ()
    """Like `sheet`, but left alone on most sheets: forms fold them away, and views leave out a default."""
    figures: tuple[str, ...] = ()
    """Like `sheet`, but changed by play: left out of forms, and of copies."""
    spendable: tuple[str, ...] = ()
    """Those of `extras` that play uses up."""
    evident: tuple[str, ...] = ()
    """Those of `figures` that anyone can tell by looking."""
    admit: Callable[[Game[F, B, O], Sequence[F]], Sequence[F]] = defaults.admit
    """Checks combatants as the GM adds or edits them, and finds places for those without one."""
    readmit: Callable[[Game[F, B, O], F], F] = defaults.readmit
    """One who is brought back, less the ties to others or to his place that have lapsed. `admit` follows."""
    recovers: Callable[[F], int] = defaults.nothing_recovered
    """The lost hit points that come back by themselves once a fight is over."""
    totals: Sequence[Total[Game[F, B, O]]] = ()
    """A command that would take one of these past its limit is refused."""

    conditions_of: Callable[[O, F], tuple[str, ...]] = defaults.conditions_of
    """Sorted. The fight adds those of every rule set, and announces each change with `StateChanged`."""
    conditions: tuple[str, ...] = ()
    """Those of its own that the GM may put on and take off."""
    impose: Callable[[F, frozenset[str]], F] = defaults.impose
    """The combatant with just these of `conditions`."""

    effects: tuple[str, ...] = ("hit", "damage", "rounds", "turns")
    """The fields that an effect may have, beside its name."""
    forms: Mapping[str, tuple[type, tuple[str, ...] | None]] = field(default_factory=dict)
    """What else a GM fills in, by the form's name: a type, and which of its fields, or None for all."""
    brushes: Sequence[Brush] = ()
    """The kinds that its `terrain` command paints."""
    lay_out: Callable[[Game[F, B, O], Message], Iterable[Event]] | None = None
    """The events that fit the board to the `board` of a `map` command. Without it, maps are backdrops."""
    measure: Callable[[Game[F, B, O], str, str], tuple[int, str]] | None = None
    """The distance between two places, as a figure and in words. It refuses what is no place.

    Without it, people point at combatants.
    """

    evolve: Callable[[Game[F, B, O], Any], Game[F, B, O]] = defaults.evolve
    react: Callable[[Game[F, B, O], GameEvent], Iterable[Event]] = defaults.no_events
    """What follows at once from one of the common events, such as `TurnEnded` or `Removed`."""
    settle: Callable[[Game[F, B, O], Dice], Iterable[Event]] = defaults.no_events
    """What must follow from the state, whatever brought it about. Called until it has nothing to add."""
    inert: Callable[[Game[F, B, O]], Container[type]] = defaults.nothing_inert
    """Events that change no condition and leave nothing to settle. Naming them only spares those checks.

    `TurnStarted` is one if that is true of `refresh`, and `Wounded` if it is of a wound that fells nobody.
    """

    begin_turn: Callable[[Game[F, B, O], Dice], Iterable[Event]] = defaults.no_events
    """What befalls the side whose turn has just begun."""
    afford: Callable[[Game[F, B, O], F, CommonAction, Sight], Iterable[Event]] = defaults.free
    """What fleeing, surrendering or improvising costs a combatant. It refuses if he cannot do that now."""
    awaits: Callable[[Game[F, B, O], F], bool] = defaults.anyone
    """Whether the turn waits for this combatant, provided that he is awake and has not ended it (C3).

    Without it, everyone has one action a turn.
    """
    refresh: Callable[[O, F], F] = defaults.refresh
    """The combatant as his side's turn begins. It is part of replay, so it only resets."""
    pending: Callable[[Game[F, B, O]], str | None] = defaults.nobody
    """Whose decision everyone waits for (C5)."""
    off_turn: Callable[[Game[F, B, O], F], Container[type[Action]]] | None = None
    """The actions that a combatant may take in another side's turn. Nobody waits for them."""

    verbs: Callable[[Game[F, B, O], F], Mapping[str, Verb]] | None = None
    """Explains a combatant's verbs, and `end_turn` if it is more than it seems. Others go by name alone."""

    moves: Callable[[Game[F, B, O], F, str, Sight], Iterable[Move]] | None = None
    """One verb's moves. Those with a `target` are then tried against the rules; the rest must be legal.

    Without it, each action is tried against the rules, on everyone in sight if it is `Aimed`.
    """
    choices: Callable[[Game[F, B, O], Sequence[F], Sight], Mapping[str, tuple[str, ...]]] | None = None
    """The verbs open to these combatants, whose turn or decision it is. One with none may be left out.

    It runs after every commit. Without it, each verb's moves are tried until one is legal, which is slower.
    """
    affected: Callable[[Game[F, B, O], Game[F, B, O]], Mapping[str, F]] | None = None
    """By id, those in turn whose verbs may differ from an earlier game's. Naming them only spares the others.

    The two games have the same turn, board and sheets, and no decision is open in either. It is for rule
    sets that give no verbs to one whom the turn no longer `awaits`.
    """
    may_team_up: Callable[[Game[F, B, O], F], bool] = defaults.anyone
    """Whether a combatant for whom the turn waits is free to lead or join a `Joint` action."""
    enlist: Callable[[Game[F, B, O], Move, Sight], Move] | None = None
    """Fills in a move's `with` from its `allies`, here just the seat's own and the actor's supporters."""
    odds: Callable[[Game[F, B, O], Any, Sight], Odds | None] | None = None
    """Of a command already known to be legal, or None if it rolls nothing. Without it, none are known."""
    preview: Callable[[Game[F, B, O], Any, Sight], Message | None] | None = None
    """What the board should show before a command that is known to be legal. It goes with its odds."""
    aims: Callable[[Game[F, B, O], F, Sight], Message] | None = None
    """What else goes with a combatant's moves, for picking a weapon or a power and aiming it."""
    bot: Callable[[Game[F, B, O], F, LegalMoves, Sight], Command | None] | None = None
    """Picks a legal move. None ends the combatant's turn.

    Listing moves tries each and works out its odds, so a bot is far quicker if it asks the rules directly.
    Without it, bots take the likeliest move against a foe who is still fighting.
    """

    show: Callable[[F, Sight], Message] | None = None
    """What else a viewer gets of a combatant, or gets otherwise. It depends on its arguments alone."""
    show_board: Callable[[O, B, Sight], Message] = defaults.show_board
    narrate: Callable[[Any, Perspective], StoryLine | None] = defaults.narrate
    told_alike: Iterable[type[Event]] = ()
    """Events that, with nobody hidden, everyone is told alike, but for `Sight.rolls` and a line's `hp`.

    The GM's line must have the event's type, any `hp` of the event's, and as its rolls the event's `roll` and
    `chain`, or its `rolls`. Naming them spares storing his lines beside the public's.
    """

    # These follow from the fields above.
    actions: Mapping[str, type[Action]] = field(init=False)
    """By verb."""
    all_told_alike: frozenset[type[Event]] = field(init=False)
    joint: bool = field(init=False)
    """Whether any action is made together, so that `support` is worth offering."""
    one_action_a_turn: bool = field(init=False)
    changed_by_play: tuple[str, ...] = field(init=False)
    settable_conditions: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        kinds = get_args(self.commands) or (self.commands,)
        actions = {kind.__struct_config__.tag: kind for kind in kinds if issubclass(kind, Action)}
        object.__setattr__(self, "actions", actions)
        object.__setattr__(self, "all_told_alike", _TOLD_ALIKE.union(self.told_alike))
        object.__setattr__(self, "joint", any(issubclass(kind, Joint) for kind in kinds))
        object.__setattr__(self, "one_action_a_turn", self.awaits is defaults.anyone)

        object.__setattr__(self, "changed_by_play", self.figures + self.spendable)
        object.__setattr__(self, "settable_conditions", self.conditions + CONDITIONS)
        if self.conditions and self.impose is defaults.impose:
            raise TypeError(f"{self.name} needs `impose`, or the GM could not set its `conditions`.")
        if self.moves is None:
            for verb, kind in actions.items():
                if needed := _beyond_actor_and_target(kind):
                    raise TypeError(f"{self.name} needs `moves`, to fill in the `{needed[0]}` of `{verb}`.")

    def empty_board(self, options: O) -> B:
        """Raises `Refused`."""
        return self.initial(options) if self.initial else self.board()


def _beyond_actor_and_target(kind: type[Action]) -> list[str]:
    known = ("actor", "target") if issubclass(kind, Aimed) else ("actor",)
    return [each.encode_name for each in fields(kind) if each.required and each.name not in known]


Rules = RuleSet[Any, Any, Any]
Events = Iterator[Event]

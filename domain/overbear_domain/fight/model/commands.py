"""The commands of every fight, and the kinds of command that a rule set extends."""

from typing import Annotated, Any

from msgspec import Meta, field

from overbear_domain import limits
from overbear_domain.fight.model import effects
from overbear_domain.fight.model.colours import Colour
from overbear_domain.fight.model.corrections import Correction
from overbear_domain.fight.model.pictures import Length, Offset, PictureId
from overbear_domain.fight.model.result import ResultKind
from overbear_domain.values import Bonus, Id, Name, Text, Value

Amount = Annotated[int, Meta(ge=1, le=limits.HIT_POINTS)]
SideOrder = Annotated[tuple[Name, ...], Meta(max_length=limits.COMBATANTS)]


class Command(Value, tag_field="do", omit_defaults=True):
    """Each command names its own tag, which is stored and so never changes."""


class Action(Command):
    """What a combatant does in his turn. Seat, turn and target are checked before his rule set sees it."""

    actor: Id


class Aimed(Action):
    target: Id


class Joint(Aimed):
    """An action made together (C6)."""

    allies: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS, title="Helpers")] = field(
        default=(), name="with"
    )


class Decision(Action):
    """The answer to a pending decision (C5), in whoever's turn."""


class Tool(Command):
    """The GM's hand on the game: open at any time before the finish, and taken back by undo."""


class EndTurn(Command, tag="end_turn"):
    actor: Id | None = None


class Support(Aimed, tag="support"):
    pass


class Flee(Action, tag="flee"):
    pass


class Surrender(Action, tag="surrender"):
    pass


class Improvise(Action, tag="improvise"):
    text: Annotated[Text, Meta(title="What he does")]
    dice: Annotated[Name | None, Meta(description="Any to roll for it, such as 1d20+2.")] = None


class Call(Tool):
    """A call for a roll from one combatant, from several, or from a side."""

    actor: Id | None = None
    actors: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS, title="Who rolls")] = ()
    side: Name | None = None


class CheckMorale(Call, tag="morale"):
    pass


class Add(Tool, tag="add"):
    combatants: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1)]


class Edit(Tool, tag="edit"):
    actor: Id
    set: Annotated[dict[str, Any], Meta(min_length=1, title="What to change")]


class Remove(Tool, tag="remove"):
    actor: Id


class BringBack(Tool, tag="bring_back"):
    actor: Id


class Copy(Tool, tag="copy"):
    actor: Id
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] = 1


class Hurt(Tool, tag="damage"):
    actor: Id
    amount: Amount


class Heal(Tool, tag="heal"):
    actor: Id
    amount: Amount


class AddEffect(Tool, tag="effect"):
    actor: Id
    name: Name
    hit: effects.HitBonus = 0
    damage: Bonus = 0
    rounds: effects.Rounds = None
    turns: effects.Turns = None
    ac: effects.ArmourBonus = 0
    save: effects.SaveBonus = 0
    helpless: effects.Helpless = False
    wakes: effects.Wakes = False


class Dispel(Tool, tag="dispel"):
    actor: Id
    name: Name


class Start(Tool, tag="start"):
    order: SideOrder | None = None


class Reorder(Tool, tag="reorder"):
    order: SideOrder


class Configure(Tool, tag="configure"):
    name: Name | None = None
    open_sheets: bool | None = None
    player_dice: bool | None = None


class SetMap(Tool, tag="map"):
    image: Annotated[PictureId | None, Meta(title="The map")] = None
    x: Offset | None = None
    y: Offset | None = None
    width: Length | None = None
    height: Length | None = None
    remove: bool = False
    board: dict[str, Any] | None = None
    """The board to go with it, in the rule set's own terms."""


class Undo(Command, tag="undo"):
    seq: int | None = None
    """The commit that the GM means. If another is the one to go, nothing is undone."""


class AskUndo(Command, tag="ask_undo"):
    pass


class Invite(Command, tag="invite"):
    pass


class Finish(Command, tag="finish"):
    counts: bool = True
    """In a campaign, whether its wounds come home."""
    result: ResultKind | None = None
    side: Name | None = None
    """The one that wins, or forfeits."""
    recruits: Annotated[tuple[Id, ...], Meta(max_length=limits.COMBATANTS, title="Who joins the party")] = ()
    """In a campaign, those who were added here and go home with the party."""


class Publish(Command, tag="publish"):
    pass


class Assign(Command, tag="assign"):
    seat: Id | None
    actor: Id | None = None
    side: Name | None = None


class Offer(Command, tag="offer"):
    actor: Id | None = None
    side: Name | None = None
    offered: bool = True
    free: bool = False
    """Takes an `actor` from whoever plays him, and a `side` from its bots. A side's players keep theirs."""


class Claim(Command, tag="claim"):
    actor: Id


class GiveBack(Command, tag="give_back"):
    actor: Id


class StandIn(Command, tag="stand_in"):
    """A bot plays for an absent player, whose combatant he stays. With `bot` false, it stops."""

    actor: Id
    bot: bool = True


class AskSeat(Command, tag="ask_seat"):
    """A newcomer says that he is the player of this seat, on another device."""

    seat: Id


class ReturnSeat(Command, tag="return_seat"):
    """The GM's answer to the newcomer in this seat."""

    seat: Id
    agreed: bool = True


class Expel(Command, tag="expel"):
    seats: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.SEATS)]


class Unseat(Command, tag="unseat"):
    seat: Id


class Reissue(Command, tag="reissue"):
    link: Id


class LinkSides(Command, tag="link_sides"):
    """These sides, and no others, have a link and a chat of their own."""

    sides: Annotated[tuple[Name, ...], Meta(max_length=limits.LINKED_SIDES)]


class PutOnSide(Command, tag="put_on_side"):
    seat: Id
    side: Name | None = None


class PickColours(Command, tag="colours"):
    colours: Annotated[dict[Name, Colour], Meta(max_length=limits.SIDES)]


class ShowChances(Command, tag="show_chances"):
    shown: bool = True


class Say(Command, tag="say"):
    text: Annotated[Text, Meta(title="A message")]
    to: Id | None = None
    side: Name | None = None


class FreeRoll(Command, tag="roll"):
    dice: Name
    secret: bool = False


class Rule(Command, tag="rule"):
    text: Annotated[Text, Meta(title="A ruling")]


class Origin(Value):
    """The moment of another fight from which this one was forked."""

    fight: str
    seq: int
    hash: str


class Parent(Value):
    """A fork's origin as its table knew it."""

    name: str
    round: int


class Create(Command, tag="create"):
    fight: Id
    rules: Id
    name: Name | None = None
    options: dict[str, Any] | str | None = None
    origin: Origin | None = None
    position: dict[str, Any] | None = None
    corrections: tuple[Correction, ...] = ()
    prepared: bool = False
    parent: Parent | None = None


class Seat(Command, tag="seat"):
    name: Name | None = None
    device: Id | None = None
    """A digest of the secret by which the player's browser will be known again."""
    side: Name | None = None
    """The one whose link he came by."""


class JoinSide(Command, tag="join_side"):
    """A player who is on no side has opened a side's link."""

    seat: Id
    side: Name


class NoteDevice(Command, tag="note_device"):
    """Someone has come to a seat with its token, from a device that it does not know."""

    seat: Id
    device: Id


class Rechain(Command, tag="rechain"):
    reason: Name
    fight: Id | None = None
    name: Name | None = None
    next_generation: int | None = None
    """After a loss of commits: the number of the next token, far from any that they may have issued."""
    unseat: tuple[Id, ...] = ()
    """The seats that they ended."""
    generations: dict[Id, int] | None = None
    """The tokens that they issued in place of others."""


class StopBots(Command, tag="stop_bots"):
    pass


CommonAction = Flee | Surrender | Improvise
CombatantTool = Add | Edit | Remove | BringBack | Copy | Hurt | Heal | AddEffect | Dispel
CommonTool = CombatantTool | Start | Reorder | Configure | SetMap
Siding = LinkSides | PutOnSide | JoinSide
Seating = (
    Assign
    | Offer
    | Claim
    | GiveBack
    | AskSeat
    | ReturnSeat
    | Expel
    | Unseat
    | Reissue
    | Seat
    | NoteDevice
    | Siding
)
Talk = Say | FreeRoll | Rule
Servers = Rechain | StopBots
CommonCommand = (
    EndTurn
    | Support
    | StandIn
    | CommonAction
    | CheckMorale
    | CommonTool
    | Undo
    | AskUndo
    | Invite
    | Finish
    | Publish
    | PickColours
    | ShowChances
    | Seating
    | Talk
    | Servers
)

"""What a client may ask."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from overbear_server import limits

Id = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]
Word = Annotated[str, Meta(max_length=limits.WORD_LENGTH)]
Device = Annotated[str, Meta(min_length=limits.PUBLIC_ID_LENGTH, max_length=limits.ID_LENGTH)]
Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Seq = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=1)]
Turn = tuple[Annotated[int, Meta(ge=0, le=limits.SAFE_INTEGER)], Word | None]
"""A view's `round` and `turn`."""


class Identified(Struct, frozen=True, gc=False, tag_field="type"):
    id: Id


class Receipt(Struct, frozen=True):
    """The latest commit that a client has seen."""

    seq: Seq
    hash: Word


class Ping(Identified, frozen=True, tag="ping"):
    pass


class Catalogue(Identified, frozen=True, tag="catalogue"):
    pass


class Create(Identified, frozen=True, tag="create"):
    key: Word | None = None
    rules: Word | None = None
    name: str | None = None
    options: dict[str, Any] | str | None = None
    options_data: str | None = None
    sample: Word | None = None
    combatants: tuple[dict[str, Any], ...] | None = None
    prepared: bool | None = None
    campaign: Word | None = None
    token: Word | None = None


class CreateCampaign(Identified, frozen=True, tag="create_campaign"):
    key: Word | None = None
    name: str | None = None
    fight: Word | None = None
    token: Word | None = None
    party: tuple[Word, ...] | None = None


class Campaigns(Identified, frozen=True, tag="campaigns"):
    key: Word | None = None
    after: Word | None = None
    search: Word | None = None
    limit: Count | None = None


class Fights(Identified, frozen=True, tag="fights"):
    key: Word | None = None
    deleted: bool | None = None
    after: Word | None = None
    search: Word | None = None
    limit: Count | None = None


class Undelete(Identified, frozen=True, tag="undelete"):
    fight: Word
    key: Word | None = None


class Erase(Identified, frozen=True, tag="erase"):
    fight: Word
    key: Word | None = None


class Upload(Identified, frozen=True, tag="upload"):
    offset: Seq
    data: str
    key: Word | None = None


class Import(Identified, frozen=True, tag="import"):
    key: Word | None = None


class Invitation(Identified, frozen=True, tag="invitation"):
    token: Word
    fight: Word | None = None
    campaign: Word | None = None
    device: Device | None = None


class Join(Identified, frozen=True, tag="join"):
    token: Word
    fight: Word | None = None
    campaign: Word | None = None
    name: str | None = None
    receipt: Receipt | None = None
    device: Device | None = None
    commentary: bool | None = None
    watch: bool | None = None
    pledge: Hash | None = None


class Command(Identified, frozen=True, tag="command"):
    command: dict[str, Any]
    rolls: tuple[int, ...] | None = None
    seen: Seq | None = None
    turn: Turn | None = None


class Testimony(Struct, frozen=True, gc=False, tag_field="type", tag="witness"):
    """A witness's next pledge, with its answer if it was asked. It has no id, and gets no reply."""

    pledge: Hash | None = None
    digest: Hash | None = None
    answer: Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)] | None = None


class PlainCommand(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """A `Command` of text alone, with no dice. Whatever fits these types is within every limit."""

    type: Literal["command"]
    id: Id
    command: Annotated[dict[str, str], Meta(max_length=16)]
    seen: Annotated[int, Meta(ge=0, le=limits.SAFE_INTEGER)] | None = None
    turn: Turn | None = None


class View(Identified, frozen=True, tag="view"):
    at: Seq | None = None
    seen_as: Word | None = field(default=None, name="as")


class History(Identified, frozen=True, tag="history"):
    after: Seq
    limit: Count | None = None
    seen_as: Word | None = field(default=None, name="as")


class Moves(Identified, frozen=True, tag="moves"):
    actor: Word


class Odds(Identified, frozen=True, tag="odds"):
    command: dict[str, Any]


class Brief(Identified, frozen=True, tag="brief"):
    pass


class Report(Identified, frozen=True, tag="report"):
    pass


class Chances(Identified, frozen=True, tag="chances"):
    pass


class Proof(Identified, frozen=True, tag="proof"):
    at: Seq
    until: Seq | None = None


class Dice(Identified, frozen=True, tag="dice"):
    pass


class Point(Identified, frozen=True, tag="point"):
    at: Word
    to: Word | None = None


class Links(Identified, frozen=True, tag="links"):
    base: Word | None = None
    referee: bool | None = None
    commentator: bool | None = None


class Roster(Identified, frozen=True, tag="roster"):
    text: str | None = None
    data: str | None = None
    side: Word | None = None
    encoding: Word | None = None
    partial: bool = False
    ascending_ac: int | None = None
    descending_ac: bool = False
    morale_dice: Word | None = None


class Bestiary(Identified, frozen=True, tag="bestiary"):
    name: Word


class Discord(Identified, frozen=True, tag="discord"):
    address: Word | None = None
    turn_seconds: Annotated[int, Meta(ge=0, le=limits.MOST_TURN_SECONDS)] | None = None
    remove: bool = False
    test: bool = False

    def __repr__(self) -> str:
        return "Discord(...)"  # The address is a secret.


class Survivors(Identified, frozen=True, tag="survivors"):
    pass


class Fork(Identified, frozen=True, tag="fork"):
    at: Seq | None = None
    name: str | None = None


class Forecast(Identified, frozen=True, tag="forecast"):
    at: Seq | None = None
    fights: Annotated[int, Meta(ge=1)] = 1_000
    seconds: Annotated[float, Meta(gt=0)] | None = None
    seed: Annotated[int, Meta(ge=0, le=limits.SAFE_INTEGER)] | None = None
    party: bool | None = None


class Cancel(Identified, frozen=True, tag="cancel"):
    request: Id


class Delete(Identified, frozen=True, tag="delete"):
    fight: Word | None = None
    key: Word | None = None


_Anyones = Ping | Catalogue | Invitation | Join
_Hosts = Create | CreateCampaign | Fights | Campaigns | Undelete | Erase | Upload | Import
_Gms = Links | Roster | Bestiary | Discord | Survivors | Fork | Forecast | Cancel | Delete
_Viewers = View | History | Moves | Odds | Brief | Report | Chances | Proof | Dice | Point
Question = _Anyones | _Hosts | _Viewers | _Gms
Request = Command | Testimony | Question

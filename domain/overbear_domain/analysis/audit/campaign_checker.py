"""A campaign's own commits: their chain, the heads that they pin and, on a GM's copy, their rules."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from overbear_domain.analysis.audit.campaign_log import CampaignHeader
from overbear_domain.analysis.audit.chain_checker import ChainChecker
from overbear_domain.analysis.audit.log import LogHeader
from overbear_domain.analysis.audit.reading import Garbled
from overbear_domain.analysis.audit.rules_checker import is_part_of
from overbear_domain.analysis.audit.verdict import HEADER, Receipt
from overbear_domain.campaign import crossing
from overbear_domain.campaign.decide.dispatch import decide, read_command
from overbear_domain.campaign.model import commands as c
from overbear_domain.campaign.model.commit import Step
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.campaign.updates import changes
from overbear_domain.campaign.view import view
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease, canonical, pack
from overbear_domain.patch import patched
from overbear_domain.refusal import Refused, UnknownName
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, plain


class _Head(msgspec.Struct, frozen=True):
    seq: int
    hash: str


class Listed(msgspec.Struct, frozen=True):
    """A fight as the campaign's history has it, as far as the audit cares."""

    number: int
    name: str
    status: str
    head: _Head | None = None
    rounds: int | None = None
    victor: str | None = None
    declared: Message | None = None
    counts: bool = True

    def __post_init__(self) -> None:
        if self.head is None and self.status not in ("prepared", "playing", "abandoned"):
            raise ValueError("A result that no head pins could be anything.")


class CampaignChain(ChainChecker):
    def __init__(self, header: CampaignHeader, receipts: Sequence[Receipt], now: int | None) -> None:
        like_a_fights = LogHeader(
            "overbear", header.format, header.campaign, "", header.copy, False, header.commits, header.head
        )
        super().__init__(like_a_fights, receipts, now)

    def covers(self, seq: int) -> bool:
        """Whether a receipt pins that commit."""
        return seq <= self._pinned

    def _check_subject(self, first: Message) -> None:
        if first["open"].get("header") != {"campaign": self._header.fight, "format": self._header.format}:
            raise Damaged(HEADER, "names another campaign or format than commit 1 does")


class CampaignChecker:
    def __init__(self, first_line: Message | Garbled, receipts: Sequence[Receipt], now: int | None) -> None:
        try:
            self.header = msgspec.convert(first_line, CampaignHeader)
        except msgspec.ValidationError:
            raise Damaged(HEADER, "is malformed") from None
        self.chain = CampaignChain(self.header, receipts, now)
        self.timeline = CampaignTimeline()
        self.shown: Message = {}
        """A spectator's view."""
        self.new_devices: list[str] = []
        """What the table was told of each. A fight that begins later knows the device, and says nothing."""
        self.history: dict[str, Listed] = {}
        """The fights in that view."""
        self.pinned_in: dict[str, int] = {}
        """By each finished fight's head, the commit that first showed it."""
        self._ids: set[tuple[str, str]] = set()
        # These go by a fight's number, since an import changes its id.
        self._sent: defaultdict[int, dict[str, Message]] = defaultdict(dict)
        """By the hash of each commit that took the party or latecomers in, the command that it must hold."""
        self._brought: dict[int, Message] = {}

    def follow(self, line: Message | Garbled) -> None:
        """Raises `UnusableCommit`."""
        commit, before = self.chain.follow(line), self.shown
        self.shown = patched(before, commit["open"].get("patch", []))
        if self.shown["fights"] is not before.get("fights", {}):
            self._follow_history(commit["seq"], before.get("fights", {}), self.shown["fights"])
        self.new_devices += [
            str(each["text"]) for each in commit["open"].get("told", ()) if _is_of_a_device(each)
        ]
        if self.header.copy == "gm":
            step = self.timeline.read(pack(commit))
            self._note_crossing(step, self._decide_again(step))
            self._check_shown(step)

    def crossing_fault(self, number: int, fight: Timeline) -> str | None:
        """Holds the party that went in, and what came home, against a GM's copy of that fight."""
        if sent := self._sent.get(number):
            commits = (fight.commit(seq) for seq in range(1, fight.seq + 1))
            if {each.hash: each.closed.command for each in commits if each.hash in sent} != sent:
                return "The party that stood in it is not the one that the campaign sent."
        if (home := self._brought.get(number)) is not None:
            if not fight.fight.membership.finished:
                return "The party came home from it, and it is not finished."
            if not is_part_of(home, crossing.bring_home(home["fight"], fight).command):
                return "What came home is not what the fight left."
        return None

    def _follow_history(self, seq: int, before: Message, after: Message) -> None:
        changed = {
            id: msgspec.convert(each, Listed)
            for id, each in after.items()
            if id not in before or each is not before[id]
        }
        self.history = {id: changed.get(id) or self.history[id] for id in after}
        _check_history_only_grows(seq, before, after)
        for each in changed.values():
            if each.head is not None:
                self.pinned_in.setdefault(each.head.hash, seq)

    def _decide_again(self, step: Step) -> object:
        seq, closed = step.commit.seq, step.commit.closed
        if (closed.seat, closed.id) in self._ids:
            raise Damaged(seq, "repeats the id of an earlier command")
        self._ids.add((closed.seat, closed.id))
        try:
            command = read_command(closed.command)
            due = decide(step.before, closed.seat, command, step.commit.open.time)
        except UnknownName as refused:
            raise NeedsLaterRelease.having(seq, refused.unknown) from None
        except Refused as refused:
            raise Damaged(seq, f"is refused by the rules ({refused})") from None
        if canonical(due) != canonical(closed.events):
            raise Damaged(seq, "differs from the rules in its events")
        return command

    def _note_crossing(self, step: Step, command: object) -> None:
        if isinstance(command, c.Open | c.Arrive):
            sent = crossing.send_party(self.timeline, command.fight).command
            self._sent[step.after.fights[command.fight].number][command.hash] = sent
        elif isinstance(command, c.BringHome):
            self._brought[step.after.fights[command.fight].number] = step.commit.closed.command

    def _check_shown(self, step: Step) -> None:
        if canonical(changes(step.before, step.after, is_gm=False)) == canonical(step.commit.open.patch):
            return
        due = plain(view(step.after, is_gm=False))
        has_the_same = all(self.shown[part].keys() == due[part].keys() for part in ("party", "fights"))
        if not (has_the_same and is_part_of(self.shown, due)):
            raise Damaged(step.commit.seq, "shows something that its events do not lead to")


def _is_of_a_device(line: Message) -> bool:
    return line["type"] == "DeviceNoted" or (line["type"] == "SeatReturned" and "speaker" not in line)


def _check_history_only_grows(seq: int, before: Message, after: Message) -> None:
    now = {each["number"]: each for each in after.values()}
    if len(now) < len(after):
        raise Damaged(seq, "gives two fights one number")
    for was in before.values():
        fight = now.get(was["number"])
        if fight is None or not (fight is was or was["status"] == "playing" or is_part_of(was, fight)):
            raise Damaged(seq, f"drops or changes fight {was['number']} of the history")

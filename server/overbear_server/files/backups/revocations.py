"""The links and seats that were revoked after a backup was made, which restoring it must not revive."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import get_args

import msgspec
from msgspec import Struct

from overbear_domain.campaign.evolve import membership_from
from overbear_domain.campaign.model.events import Founded
from overbear_domain.fight.evolve.common import evolve_membership
from overbear_domain.fight.model.events import Rechained, Seated, SeatEvent
from overbear_domain.fight.model.membership import Membership
from overbear_domain.log.hash_chain import Damaged, unpack_checked
from overbear_domain.seats import COMMENTATOR, LINKS, REFEREE, is_side_link
from overbear_domain.values import Message
from overbear_server.store import Entry

_AccessEvent = SeatEvent | Rechained
"""All that bear on tokens. None of them needs an earlier one, so they can be followed past damage."""
_TAGS = {kind.__struct_config__.tag for kind in get_args(_AccessEvent)}


class Revocations(Struct, frozen=True):
    unseat: list[str]
    generations: dict[str, int]
    """The current token of each link or seat that was reissued."""
    unread: int
    """How many later commits are damaged, and may have held more."""


class _Access:
    """Who has had which token. A fight's commits may be followed by those of the campaign that it founded."""

    def __init__(self, commits: Iterable[Message]) -> None:
        self.membership = Membership()
        self.seated_by: dict[str, str] = {}
        """The hash of each seat's commit. Two histories may give one seat's id to two people."""
        self.generations_held: dict[str, set[int]] = defaultdict(lambda: {0})
        for commit in commits:
            for event in commit["closed"]["events"]:
                if event["type"] in _TAGS:
                    self._follow(msgspec.convert(event, _AccessEvent), commit)
                elif event["type"] == "Founded" and (seats := msgspec.convert(event, Founded).seats):
                    self.membership = membership_from(seats)
                    self.seated_by = dict.fromkeys(seats.seats, str(commit["hash"])) | self.seated_by
                    for holder, generation in seats.generations.items():
                        self.generations_held[holder].add(generation)

    def _follow(self, event: _AccessEvent, commit: Message) -> None:
        before, self.membership = self.membership, evolve_membership(self.membership, event, commit["seq"])
        if isinstance(event, Seated):
            self.seated_by[event.seat] = commit["hash"]
        if self.membership.generations is not before.generations:
            for holder, generation in self.membership.generations.items():
                self.generations_held[holder].add(generation)


def campaign_founded_since(saved: Sequence[Entry], stored: Sequence[Entry]) -> str | None:
    """Any campaign that has taken over a fight's links since the backup, and so holds their revocations."""
    own = set(saved)
    later = (msgspec.msgpack.decode(each.packed) for each in stored if each not in own and _is_sound(each))
    events = (event for commit in later for event in commit["closed"]["events"])
    return next((event.get("campaign") for event in events if event["type"] == "Enrolled"), None)


def revoked_since(
    saved: Sequence[Entry], stored: Sequence[Entry], campaign: Sequence[Entry] = ()
) -> Revocations:
    """`saved` is sound. `stored` may be damaged, ahead of it, behind it, or of another history.

    `campaign` is the stored log of the one that `campaign_founded_since` names.
    """
    own = {entry.seq: entry for entry in saved}
    readable = {entry.seq: entry for entry in stored if entry == own.get(entry.seq) or _is_sound(entry)}
    seqs = range(1, stored[-1].seq + 1 if stored else 0)
    known = [entry for seq in seqs if (entry := readable.get(seq) or own.get(seq))]
    known += filter(_is_sound, campaign)
    then, now = (_Access(msgspec.msgpack.decode(entry.packed) for entry in log) for log in (saved, known))

    seats = [seat for seat in then.membership.seats if now.seated_by.get(seat) == then.seated_by[seat]]
    ended = [seat for seat in seats if seat not in now.membership.seats]
    generations = {
        holder: generation
        for holder, generation in now.membership.generations.items()
        if (
            holder in (*LINKS, REFEREE, COMMENTATOR)
            or is_side_link(holder)
            or (holder in seats and holder not in ended)
        )
        and generation not in then.generations_held[holder]
    }
    return Revocations(ended, generations, unread=len(seqs) + len(campaign) - len(known))


def _is_sound(entry: Entry) -> bool:
    """By its own hash, whatever has become of the commit before it."""
    try:
        commit = unpack_checked(entry.packed, entry.seq, msgspec.msgpack.decode(entry.packed)["prev"])
        _Access([commit])
    except (Damaged, msgspec.MsgspecError, LookupError, TypeError, ValueError, AttributeError):
        return False
    return True

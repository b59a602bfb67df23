"""A campaign as one file of JSON lines: its own log, and then each fight's under a line that names it."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO, Literal

import msgspec

from overbear_domain.analysis.audit.reading import text_lines
from overbear_domain.analysis.audit.verdict import Unreadable
from overbear_domain.campaign.model.commit import FORMAT
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.log.hash_chain import seal_of
from overbear_domain.values import Id, Message, Value

_DIVIDER = '{"part":'


class CampaignHeader(Value):
    log: Literal["overbear-campaign"]
    format: int
    campaign: str
    copy: Literal["gm", "public"]
    commits: int
    head: str


class Divider(Value):
    part: Literal["fight"]
    fight: Id


def campaign_lines(timeline: CampaignTimeline, *, is_gm: bool) -> Iterator[bytes]:
    """Without line ends."""
    first = timeline.commit(1).open.header
    assert first is not None
    copy: Literal["gm", "public"] = "gm" if is_gm else "public"
    yield msgspec.json.encode(
        CampaignHeader("overbear-campaign", FORMAT, first.campaign, copy, timeline.seq, timeline.hash)
    )
    for packed in timeline.packed:
        commit: Message = msgspec.msgpack.decode(packed)
        if not is_gm:
            commit["seal"] = seal_of(commit.pop("closed"))
        yield msgspec.json.encode(commit)


def divider(fight: str) -> bytes:
    return msgspec.json.encode(Divider("fight", fight))


def is_campaign_log(file: IO[bytes]) -> bool:
    """It leaves the file at its start."""
    start = file.read(128)
    file.seek(0)
    return b'"overbear-campaign"' in start.replace(b"\0", b"")  # In UTF-16, every other byte is 0.


def parts_of(file: IO[bytes]) -> Iterator[tuple[str | None, bytes]]:
    """The campaign's own log under None, and then each fight's under its id. Raises `Unreadable`."""
    fight: str | None = None
    for is_divider, lines in groupby(text_lines(file), lambda line: line.startswith(_DIVIDER)):
        text = [line.encode(errors="surrogateescape") for line in lines]
        if not is_divider:
            yield fight, b"\n".join(text)
            continue
        try:
            fight = msgspec.json.decode(text[-1], type=Divider).fight
        except (msgspec.MsgspecError, ValueError):
            raise Unreadable("A line that should name one of its fights is garbled.") from None

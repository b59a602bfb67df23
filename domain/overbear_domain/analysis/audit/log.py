"""A fight as lines of JSON: a header, then a commit a line, as far as one viewer may see."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Literal

import msgspec

from overbear_domain.fight.model.commit import FORMAT, Step
from overbear_domain.fight.model.events import Said
from overbear_domain.fight.projection.figures import plain_with_figures
from overbear_domain.fight.projection.history import history_viewer, past_updates
from overbear_domain.fight.projection.narration import story_of
from overbear_domain.log.hash_chain import canonical, seal_of
from overbear_domain.seats import GM, Viewer
from overbear_domain.timeline import Timeline
from overbear_domain.values import Message, Value

PAGE_OPENING = '<script type="application/jsonl" id="log">'
PAGE_CLOSING = "</script>"
"""In an .html export the log stands between these, each on a line of its own."""


Copy = Literal["gm", "published", "public"]
"""A published copy is the GM's with other people's whispers sealed."""


class LogHeader(Value):
    """Every field follows from the commits, so that none can be changed unnoticed."""

    log: Literal["overbear"]
    format: int
    fight: str
    rules: str
    copy: Copy
    shown: bool
    """Whether each commit comes with what it changed on the viewer's screen."""
    commits: int
    head: str

    def parts(self, line: Message) -> set[str]:
        """The keys that a commit's line must have."""
        is_sealed = self.copy == "public" or (self.copy == "published" and "seal" in line)
        parts = {"seq", "prev", "hash", "open", "seal" if is_sealed else "closed"}
        return parts | {"shown", "sum"} if self.shown else parts


def log_lines(timeline: Timeline, viewer: Viewer, for_replay: bool = False) -> Iterator[bytes]:
    """Without line ends. `for_replay` lets a reader who has no rules replay a GM's copy too."""
    fight = timeline.fight
    viewer = history_viewer(fight, viewer)
    whole = viewer.role == "gm"
    whispers = _unheard(timeline, viewer.seat) if whole and viewer.seat != GM else set()
    copy: Copy = "published" if whispers else "gm" if whole else "public"
    shown = for_replay or not whole
    header = LogHeader("overbear", FORMAT, fight.id, fight.rules.name, copy, shown, fight.seq, fight.hash)
    yield msgspec.json.encode(header)

    steps, holds_displays = timeline.steps(), False
    for packed in timeline.packed:
        commit: Message = msgspec.msgpack.decode(packed)
        holds_displays = holds_displays or "view" in commit["open"]
        closed = commit["closed"]
        if not whole or commit["seq"] in whispers:
            commit["seal"] = seal_of(commit.pop("closed"))
        if shown and holds_displays:
            is_own_talk = not whole and viewer.seat in closed["events"][0].get("between", ())
            commit["shown"] = display_of(commit, closed if is_own_talk else None)
        elif shown:
            commit["shown"] = _projected(next(steps), viewer)
        if shown:
            commit["sum"] = sum_of_shown(commit["hash"], commit["shown"])
        yield msgspec.json.encode(commit)


def display_of(commit: Message, own_talk: Message | None = None) -> Message:
    """The `shown` of a commit that holds it all under its hash.

    `own_talk` is the closed part of a player's own whisper or secret roll. It goes with it, as its proof.
    """
    closed = commit.get("closed", {})
    shown = {"patch": closed.get("patch", commit["open"].get("patch", [])) + closed.get("further_patch", [])}
    if own_talk is not None:
        return shown | {"events": own_talk.get("told"), "proof": own_talk}
    if closed.get("with_figures"):
        return shown | {"events": plain_with_figures(commit["open"].get("told", ()), closed["events"])}
    return shown | {"events": closed["told"]} if "told" in closed else shown


def _projected(step: Step, viewer: Viewer) -> Message:
    """The `shown` of a commit of the first release, which holds no patch."""
    (update,), told = past_updates([step], viewer), step.commit.open.told
    if update.events == told:
        return {"patch": update.patch}
    # What the public was told keeps the words that the chain covers, even if this release has others.
    as_told = dict(zip(story_of(step).for_public(), told, strict=False))
    return {"patch": update.patch, "events": [as_told.get(line, line) for line in update.events]}


def _unheard(timeline: Timeline, seat: str | None) -> set[int]:
    """The `seq` of each whisper that is not for this seat."""
    firsts = ((seq, timeline.commit(seq).closed.events[0]) for seq in range(1, timeline.seq + 1))
    return {seq for seq, event in firsts if type(event) is Said and not event.is_heard_by(seat)}


def sum_of_shown(hash: str, shown: object) -> str:
    """A checksum, which shows damage to what a commit of the first release displays."""
    return sha256(b"%b|%b" % (hash.encode(), canonical(shown))).hexdigest()[:16]

"""The .md export: a recap to paste into a chat or a forum. It has no tables, which Discord does not draw."""

import re
from collections.abc import Iterator, Sequence

from overbear_domain.analysis.chances.graph import Chances
from overbear_domain.analysis.report.luck import FEW_ROLLS
from overbear_domain.analysis.report.moments import Moment, moments
from overbear_domain.analysis.report.struck import without_struck_talk
from overbear_domain.analysis.report.totals import CombatantReport, Report, report_on
from overbear_domain.dice.roll import Roll
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.fight.projection.updates import Update
from overbear_domain.words import counted

_MARKUP = re.compile(r"[\\`*_~|<>\[\]#&$]|^[-+]")
_NUMBERING = re.compile(r"^(\d+)([.)] )")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_HOUSEKEEPING = frozenset(
    {"Assigned", "Configured", "Created", "Offered", "Passed", "Published", "Rechained", "Reissued"}
    | {"Opened", "Seated", "TurnStarted", "Undone", "Unseated"}
    | {"DeviceNoted", "Expelled", "GivenBack", "SeatAsked", "SeatReturned", "UndoAsked"}
    | {"MapChanged", "PortraitChanged", "Enrolled", "StoodIn", "SidesLinked", "SideTaken", "ChancesShown"}
)


def recap(updates: Sequence[Update], chances: Chances | None = None) -> Iterator[str]:
    updates = without_struck_talk(updates)
    report = report_on(updates)
    yield from (f"# {_text(report.name)}", "", _outcome(report))
    if next(moments(updates)).view["origin"]:  # A fork's figures count only from where it branched off.
        yield from ("", _text(updates[0].events[0].text))
    if any(line.type == "Rechained" and line.to for update in updates for line in update.events):
        yield from ("", "This fight was imported from a file, and went on from there.")
    if report.undone_rolls:
        yield from ("", f"The GM took back {counted(report.undone_rolls, 'roll')}, struck out below.")
    if any(line.secret for update in updates for line in update.events):
        yield from ("", "*Lines marked secret were not seen by everyone. Read them before you post this.*")
    yield from _turning_points(chances) if chances else ()
    if report.combatants:
        yield from ("", "## Combatants", "")
        yield from map(_record, report.combatants)
    yield from _story(updates)
    if report.dice:
        yield from ("", "## Dice", "")
        for die in report.dice:
            mean = "" if die.mean is None else f"Average {die.mean:.1f}. "
            yield f"- **d{die.sides}**: {mean}{die.words}"
    yield from _dice_by_player(report)
    yield from ("", f"Receipt, for `overbear audit`: `{updates[-1].seq}:{updates[-1].hash}`")


def _outcome(report: Report) -> str:
    if report.declared is not None:
        when = f"in round {report.round}" if report.round else "before the start"
        return f"The GM declared **{_text(report.declared.words)}**, {when}."
    if report.victor is not None:
        return f"Victory for **{_text(report.victor)}** in round {report.round}."
    if not report.round:
        return "The fight was never started." if report.status == "finished" else "The fight has not begun."
    if report.status == "finished":
        return f"The fight ended in round {report.round}, with no victor."
    return f"The fight is in round {report.round}."


def _turning_points(chances: Chances) -> Iterator[str]:
    if chances.state == "working":
        yield from ("", "*The turning points are still being worked out. Export this again in a minute.*")
    elif chances.turning_points:
        yield from ("", "## Turning points", "")
        yield from (f"- {_text(f'{each.words} {each.why}')}" for each in chances.turning_points)
        yield from ("", "These chances come from bots playing the fight out, and are good to about 5 points.")


def _record(record: CombatantReport) -> str:
    luck = record.luck
    score = f"{luck.hits} of {luck.attempts}"
    hits = f"made {score} rolls, " if luck.checks else f"hit {score}, " if luck.attempts else ""
    hits += f"had {counted(record.undone, 'roll')} undone, " if record.undone else ""
    removed = "" if record.removed is None else ", removed"
    left = f", {record.hit_points[-1][1]} hp left" if record.hit_points else ""
    # In a crowd, a line each on why a few rolls prove nothing would bury the rest.
    verdict = f" {luck.words}" if luck.attempts >= FEW_ROLLS else ""
    tally = f"{hits}dealt {record.dealt}, took {record.taken}{left}."
    return f"- **{_text(record.name)}** ({_text(record.side)}{removed}): {tally}{verdict}"


def _dice_by_player(report: Report) -> Iterator[str]:
    """Only those who rolled enough to be judged."""
    if judged := [each for each in report.players if each.usual]:
        yield from ("", "## Dice by player", "", "Scaled to a d20, fair dice average 10.5.", "")
    for each in judged:
        yield f"- **{_text(each.name)}**: {each.dice} dice, averaging {each.mean:.1f}. {each.words}"


def _story(updates: Sequence[Update]) -> Iterator[str]:
    round = None
    for moment in moments(updates):
        if not (lines := [line for line in moment.update.events if _is_story(line)]):
            continue
        if moment.round != round:
            round = moment.round
            yield from ("", f"## Round {round}" if round else "## Before the fight", "")
        yield _entry(moment, lines)


def _is_story(line: StoryLine) -> bool:
    """Where someone walked to means nothing to a reader who has no map."""
    is_plain_move = line.type == "Moved" and not (line.gm or line.rolls)
    return line.type not in _HOUSEKEEPING and not is_plain_move


def _entry(moment: Moment, lines: Sequence[StoryLine]) -> str:
    told = " ".join(_text(line.text) + "".join(_roll(line, roll) for roll in line.rolls) for line in lines)
    marks = {
        "GM": any(line.gm for line in lines),
        "typed dice": any(line.typed for line in lines),
        "secret": any(line.secret for line in lines),
        "undone": moment.undone,
    }
    marked = ", ".join(mark for mark, applies in marks.items() if applies)
    return f"- {f'~~{told}~~' if moment.undone else told}{f' *({marked})*' if marked else ''}"


def _roll(line: StoryLine, roll: Roll) -> str:
    if not roll.faces or line.type == "InitiativeRolled":  # That one's sentence already gives its die.
        return ""
    sum_up = f"d{roll.sides}: {' '.join(map(str, roll.faces))}"
    if roll.success is not None:
        sum_up += f", successes: {sum(face >= roll.success for face in roll.faces)}"
    elif roll.total is not None and roll.faces != (roll.total,):
        sum_up += f" → {roll.total}"
    if roll.needed is not None:
        sum_up += f", needs {roll.needed}{' or less' if roll.under else ''}"
    return f" `{sum_up}`"


def _text(text: str) -> str:
    """Somebody's words as one line of plain text, with no markup in it and nobody paged by it."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line)).replace("@", "@\u200b")

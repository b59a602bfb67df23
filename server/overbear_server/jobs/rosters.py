"""The jobs that read rosters, stat blocks and bestiaries. The readers are slow to import, so only they do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from overbear_domain.limits import COMBATANTS
from overbear_domain.refusal import Refused
from overbear_domain.values import Message
from overbear_server.jobs.worker import JobContext


class Choices(msgspec.Struct, frozen=True):
    """What the GM says of a file."""

    encoding: str | None = None
    ascending_ac: int | None = None
    descending_ac: bool = False
    morale_dice: str | None = None
    seed: int = 0
    is_bestiary: bool = False
    """It is a list to pick from, however short."""


def roster(
    _context: JobContext, content: str | bytes, rules: str, side: str | None, choices: Choices, partial: bool
) -> Message:
    from overbear_server.files.rosters import Answers, read_roster

    answers = Answers(choices.ascending_ac, choices.descending_ac, choices.morale_dice)
    with _refusing():
        found = read_roster(
            content, rules, side=side, encoding=choices.encoding, answers=answers, partial=partial
        )
    if len(found.combatants) > COMBATANTS:
        raise Refused("limit", f"A roster may hold {COMBATANTS} combatants at most.")
    answer = {"combatants": found.combatants, "ignored": found.ignored, "notes": found.notes}
    return answer | ({"problems": found.problems} if partial else {})


def preview_file(
    _context: JobContext, upload: Path, answer: Path, rules: str | None, choices: Choices
) -> None:
    _preview(upload.read_bytes(), answer, rules, choices, is_kept=choices.is_bestiary)


def preview_common_foes(
    _context: JobContext, _upload: Path, answer: Path, rules: str | None, choices: Choices
) -> None:
    from overbear_server.files.rosters import common_foes

    _preview(common_foes(), answer, rules, choices, is_kept=True)


def preview_picks(
    _context: JobContext, upload: Path, answer: Path, rules: str | None, choices: Choices
) -> None:
    from overbear_server.files.rosters import preview

    with _refusing():
        answer.write_bytes(
            msgspec.json.encode(preview.preview_picks(upload.read_bytes(), rules, choices.seed))
        )


def _preview(
    content: str | bytes, answer: Path, rules: str | None, choices: Choices, *, is_kept: bool
) -> None:
    from overbear_server.files.rosters import Answers
    from overbear_server.files.rosters.preview import preview

    answers = Answers(choices.ascending_ac, choices.descending_ac, choices.morale_dice)
    with _refusing():
        found = preview(content, rules, choices.seed, choices.encoding, answers, is_kept=is_kept)
    answer.write_bytes(msgspec.json.encode(found))


@contextmanager
def _refusing() -> Iterator[None]:
    from overbear_server.files.rosters import RosterError

    try:
        yield
    except RosterError as error:
        raise Refused(error.code, str(error)) from None

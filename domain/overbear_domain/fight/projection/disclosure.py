"""The one thing that the finish gives away: how many secret undos, edits and typed rolls each round had."""

from itertools import groupby

from overbear_domain.fight.model.secret_acts import Kind, SecretActs
from overbear_domain.fight.model.story_line import StoryLine
from overbear_domain.words import counted, listed

NOUNS: dict[Kind, str] = {"undo": "undo", "GM edit": "edit", "typed dice": "typed roll"}


def disclosure(acts: tuple[SecretActs, ...]) -> StoryLine:
    rounds = [
        f"{listed(counted(each.count, NOUNS[each.kind]) for each in some)} in {_when(round)}"
        for round, some in groupby(acts, lambda each: each.round)
    ]
    return StoryLine("Disclosed", f"Out of the table's sight there were: {'; '.join(rounds)}.", secrets=acts)


def _when(round: int) -> str:
    return f"round {round}" if round else "the set-up"

"""Fights that earlier releases stored can be graphed, whatever was done in them."""

import pytest

from overbear_domain.analysis.chances.moments import course_of
from overbear_domain.analysis.chances.survey import Sample
from overbear_domain.log.hash_chain import pack
from overbear_domain.timeline import Timeline
from overbear_server.jobs.chances import outcomes
from tests.golden.recorded import GMS_LOGS, lines

STORED = ("seq", "prev", "hash", "open", "closed")


@pytest.mark.parametrize("log", GMS_LOGS, ids=lambda log: f"{log.parent.name}/{log.name}")
def test_every_moment_has_words_and_bots_can_play_on_from_it(log):
    timeline = Timeline()
    for commit in lines(log)[1:]:
        if "closed" in commit:
            timeline.read(pack({part: commit[part] for part in STORED}))
    moments = course_of(timeline, is_public=False).moments
    assert bool(moments) == (timeline.fight.game.turn.round > 0)
    assert all(moment.headline for moment in moments)
    for moment in [*moments[::10], *course_of(timeline, is_public=True).moments[::10]]:
        play = outcomes([Sample(moment.key, moment.position, seed=1, fights=1)], [(0, 0)])
        assert next(filter(None, play(0))).victor in (*moment.sides, None)

"""A worker's part in the graph of chances: reading the fight's course, and playing out its positions."""

from collections.abc import Callable, Iterator
from functools import cache
from time import process_time

import msgspec

from overbear_domain.analysis.chances.moments import Course, course_of
from overbear_domain.analysis.chances.survey import Sample
from overbear_domain.analysis.simulation import PlayOut, matched_play_outs
from overbear_domain.fight.decide.parsing import read_command
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.jobs.play_outs import fight_from
from overbear_server.jobs.worker import JobContext


class Outcome(msgspec.Struct, frozen=True):
    victor: str | None
    seconds: float
    """Of the processor. One that reached the limit was given up."""


def course(context: JobContext, is_public: bool) -> tuple[Course, float]:
    """With the processor's seconds that it took."""
    began = process_time()
    return course_of(context.timeline(), is_public=is_public), process_time() - began


def outcomes(samples: list[Sample], work: list[tuple[int, int]]) -> Callable[[int], Iterator[Outcome | None]]:
    """For the scheduler. Each piece of `work` is the index of a sample, and the number of a play-out."""

    @cache
    def player(index: int) -> Callable[[int], PlayOut] | str:
        """Or, if the fight is already decided, the victor."""
        sample = samples[index]
        fight = fight_from(msgspec.msgpack.decode(sample.position))
        move = read_command(fight.rules, sample.move) if sample.move else None
        return (not move and victor(fight.game, GM_SIGHT)) or matched_play_outs(fight, sample.seed, move)

    def outcome(item: int) -> Iterator[Outcome | None]:
        index, number = work[item]
        seconds, resumed = 0.0, process_time()
        play = player(index)
        if isinstance(play, str):
            yield Outcome(play, seconds)
            return
        try:
            for result in play(number):
                seconds += process_time() - resumed
                if result or seconds > limits.GRAPH_PLAY_OUT_SECONDS:
                    yield Outcome(result.victor if result else None, seconds)
                    return
                yield None
                resumed = process_time()
        except Refused:  # The move rested on something that this position lacks, such as a hidden ally.
            yield Outcome(None, seconds)

    return outcome

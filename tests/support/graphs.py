"""Fights to graph, and their graphs worked out with no server."""

from time import monotonic, sleep

from msgspec import to_builtins

from overbear_domain.analysis.bots import next_move
from overbear_domain.analysis.chances.graph import Estimate
from overbear_domain.analysis.chances.moments import course_of
from overbear_domain.analysis.chances.survey import Survey
from overbear_domain.fight.model.apparent_turn import victor
from overbear_domain.fight.model.sight import GM_SIGHT
from overbear_domain.values import plain
from overbear_server.jobs.chances import outcomes
from tests.support.programs import PATIENCE_SECONDS


def bots_moves(fight):
    """Plays a `FightDriver` to its end, and gives each command with its dice."""
    while not victor(fight.fight.game, GM_SIGHT):
        move = next_move(fight.fight, fight.fight.game.combatants)
        command = plain(to_builtins(move)) if move else {"do": "end_turn"}
        step = fight.send(command, rolls=None)
        yield command, [face for _, face, _ in step.commit.closed.dice]


def graph_of(fight, *, is_public=False, estimates=None):
    """`estimates` is added to, as a server's are."""
    course, estimates = course_of(fight.timeline, is_public=is_public), {} if estimates is None else estimates
    while (survey := Survey(course, estimates)).wanted:
        for sample in survey.wanted:
            so_far = estimates.get(sample.key, Estimate())
            work = [(0, number) for number in range(so_far.fights, sample.fights)]
            play = outcomes([sample], work)
            victors = [next(filter(None, play(item))).victor for item in range(len(work))]
            estimates[sample.key] = so_far.adding(victors)
    return survey.graph()


def finished_graph(client):
    """What a `RawClient` is given, once it is worked out."""
    deadline = monotonic() + 4 * PATIENCE_SECONDS
    while (chances := client.must("chances")["chances"])["state"] == "working":
        assert monotonic() < deadline
        sleep(0.1)
    return chances

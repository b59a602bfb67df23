"""Nothing that a player or a spectator can get tells apart two fights that differ only in their secrets."""

import os
import re

import pytest

from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.graphs import finished_graph
from tests.support.twin_fights import Twin, Twins
from tests.support.twin_routes import FOES

SEEDS = int(os.environ.get("SECRECY_SEEDS", "1"))
TURNS = 12
COMMENTARY = ("spectator: updates", "spectator: history")
"""The only routes by which it comes."""
COUNT_OF_SECRETS = re.compile(
    r"(?<=sight there were: )(\d+ (undo|edit|typed roll)s?| in round \d+|[,;] | and )+"
    r'|(\{\\?"round\\?": ?\d+, ?\\?"kind\\?": ?\\?"[\w ]+\\?", ?\\?"count\\?": ?\d+\},? ?)+'
)
"""The one thing that the finish gives away, in its sentence and as data."""


@pytest.fixture
def twins(server, create_fight):
    def make(rules, seed, same_game=False):
        one, other = (
            Twin(
                create_fight(server, rules=rules, prepared=None),
                rules,
                secrets=f"{rules} {seed} {same_game or world}",
                whispers=f"{rules} {seed} {world}",
            )
            for world in "ab"
        )
        return Twins(one, other, seed)

    return make


def all_but_the_count_of_secrets(twin):
    return {route: COUNT_OF_SECRETS.sub("#", text) for route, text in twin.everything().items()}


def play(twins, turns):
    for _ in range(turns):
        twins.take_a_turn()
        twins.in_secret(Twin.keep_a_secret)
        twins.in_secret(Twin.change_a_closed_sheet)
        twins.compare(Twin.present)
        twins.do("undo")


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_two_fights_that_differ_only_in_secrets_look_the_same_by_every_route(twins, rules, seed):
    twins = twins(rules, seed)
    twins.set_up()
    twins.in_secret(lambda twin: twin.do("configure", name=twin.cult, player_dice=twin is twins.first))
    twins.in_secret(lambda twin: twin.do("show_chances", shown=twin is twins.first))
    twins.compare(Twin.everything)
    twins.compare(Twin.refusals)
    twins.do("undo")
    twins.do("show_chances")
    twins.open()
    twins.link_sides()
    twins.in_secret(Twin.talk_to_the_foes)
    twins.in_secret(Twin.colour_the_hidden)
    play(twins, TURNS)
    twins.compare(Twin.refusals)
    twins.unmask()
    twins.compare(Twin.everything)
    twins.do("finish", result="forfeit", side="foes")
    twins.compare(all_but_the_count_of_secrets)
    assert twins.both[0].gm.history() != twins.both[1].gm.history()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_with_open_sheets_the_graph_and_its_turning_points_give_away_nobody_hidden(twins, rules, seed):
    twins = twins(rules, seed)
    twins.set_up()
    twins.open_the_sheets()
    twins.do("show_chances")
    twins.open()
    for _ in range(6):
        twins.take_a_turn()
        twins.in_secret(Twin.keep_a_secret)
    twins.compare(Twin.graphs)
    twins.in_secret(lambda twin: twin.do("edit", actor="c0", set={"note": twin.word()}))
    for foe in FOES:
        twins.do("damage", actor=foe, amount=100)
        twins.in_secret(Twin.keep_a_secret)
    twins.compare(Twin.graphs)
    twins.compare(Twin.everything)
    graph = finished_graph(twins.first.clients["spectator"])
    assert graph["turning_points"] and graph["points"][-1]["chances"] == {"party": 1, "foes": 0}


def test_two_published_fights_that_differ_only_in_whispers_look_the_same_by_every_route(twins):
    twins = twins("hex", 0, same_game=True)
    twins.set_up()
    twins.open_the_sheets()
    twins.open()
    twins.link_sides()
    twins.in_secret(Twin.talk_to_the_foes)
    for _ in range(4):
        twins.take_a_turn()
        twins.in_secret(Twin.whisper)
    twins.do("finish")
    twins.do("publish")
    for twin in twins.both:
        twin.reconnect()
    twins.in_secret(Twin.whisper)
    twins.compare(Twin.graphs)
    twins.compare(Twin.everything)


def test_two_fights_that_differ_in_commentary_look_the_same_to_all_but_the_spectators_link(twins):
    twins = twins("hex", 0)
    twins.set_up()
    twins.in_secret(Twin.comment)
    twins.open()
    twins.take_a_turn()
    twins.in_secret(lambda twin: twin.comment() if twin is twins.first else twin.whisper())
    twins.compare(
        lambda twin: {route: text for route, text in twin.everything().items() if route not in COMMENTARY}
    )
    assert twins.both[0].clients["spectator"].history() != twins.both[1].clients["spectator"].history()

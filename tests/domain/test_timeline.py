from copy import deepcopy

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from overbear_domain import limits
from overbear_domain.dice.chain import CHAIN_LENGTH, digest
from overbear_domain.fight.decide.creation import fork_command
from overbear_domain.fight.model.commit import Step
from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.hash_chain import Damaged, NeedsLaterRelease, hash_of, seal_of
from overbear_domain.refusal import Refusal
from overbear_domain.timeline import Timeline
from tests.support.forgeries import places
from tests.support.hex import duel
from tests.support.random_play import random_fight
from tests.support.rule_sets import EVERY_RULE_SET, toy_registered  # noqa: F401

BLOW = {"actor": "caitlyn", "target": "dray"}


def loaded(packed):
    timeline = Timeline()
    for each in packed:
        timeline.read(each)
    return timeline


def test_a_resend_gets_its_first_answer_even_after_a_reload_and_another_command_conflicts():
    fight = duel().do("overbear", **BLOW, rolls=[15, 1], id="once").do("say", text="Later.")
    fight.timeline = loaded(fight.timeline.packed)
    assert fight.attempt("overbear", **BLOW, rolls=[15, 1], id="once") == Repeat(4)
    assert fight.refuses("overbear", **BLOW, rolls=[15, 2], id="once").code == "conflict"
    assert fight.refuses("undo", id="once").code == "conflict"
    fight.do("say", text="Another seat's ids are its own.", id="once", seat=fight.seat("Ann"))


def test_only_more_than_talk_makes_a_command_stale():
    fight = duel().do("say", text="Ready?").do("roll", dice="d6", rolls=None)
    fight.do("move", actor="caitlyn", to="0418", seen=3)
    assert fight.refuses("end_turn", actor="caitlyn", seen=5).code == "stale"
    assert fight.refuses("end_turn", actor="caitlyn", seen=99).code == "stale"


def test_a_move_is_made_in_its_own_turn_or_not_at_all():
    fight = duel().do("damage", actor="dray", amount=1).do("end_turn", turn=(1, "party"))
    assert fight.refuses("end_turn", turn=(1, "party")).code == "stale"
    fight.do("end_turn", turn=(1, "foes"))
    assert fight.refuses("end_turn", actor="caitlyn", turn=(1, "party")).code == "stale"
    assert fight.turn == (2, "party")


def test_a_move_resent_after_it_ended_its_turn_is_a_repeat_and_not_stale():
    fight = duel().do("end_turn", id="mine", turn=(1, "party"))
    assert fight.attempt("end_turn", id="mine", turn=(1, "party")) == Repeat(fight.timeline.seq)


def test_a_player_cannot_learn_of_a_hidden_sides_turn_by_naming_it():
    fight = duel()
    lurker = {"name": "Lurker", "side": "lurkers", "hp": 5, "weight": 90, "hidden": True}
    seat = fight.do("add", combatants=[lurker]).seat("Ann", "caitlyn")
    fight.do("end_turn").do("end_turn")
    assert fight.turn == (1, "lurkers")
    assert fight.refuses("say", text="Hello", seat=seat, turn=(1, "lurkers")).code == "stale"
    fight.do("say", text="Hello", seat=seat, turn=(fight.view(seat)["round"], fight.view(seat)["turn"]))


def test_each_link_hashes_to_the_one_before_and_each_end_is_published_a_chain_ahead():
    fight = duel()
    ends, last = list(fight.timeline.commit(1).open.pledge.ends), None
    for number in range(3 * CHAIN_LENGTH):
        draw = fight.do("roll", dice="d6", rolls=None).timeline.commit(fight.timeline.seq).open.draw
        assert (draw.number, digest(draw.link)) == (
            number + 1,
            last if number % CHAIN_LENGTH else ends.pop(0),
        )
        last = draw.link
        ends += [draw.next] if draw.next else []
        assert ends


def test_undo_and_refusals_never_give_a_draw_back():
    fight = duel().do("overbear", **BLOW, rolls=None).do("undo")
    fight.refuses("overbear", actor="dray", target="caitlyn", rolls=None)
    assert fight.do("overbear", **BLOW, rolls=None).timeline.commit(6).open.draw.number == 2


@pytest.mark.parametrize(("seat", "stirs"), [("p1", True), ("gm", False)])
def test_a_players_id_stirs_the_dice_and_the_gms_does_not(seat, stirs):
    faces = []
    for id in ("one", "another"):
        fight = duel()
        fight.seat("Ann")
        faces.append(fight.do("roll", dice="9d100", rolls=None, seat=seat, id=id).events()[0]["rolls"])
    assert (faces[0] != faces[1]) == stirs


def test_the_servers_dice_are_even():
    fight = duel()
    rolls = [fight.do("roll", dice="100d6", rolls=None).events()[0]["rolls"][0] for _ in range(60)]
    faces = [face for roll in rolls for face in roll["faces"]]
    chi_squared = sum((faces.count(face) - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # Fair dice pass this 999 times in 1,000, and the seed is fixed.


def test_a_damaged_or_misplaced_commit_is_named_and_changes_nothing():
    packed = duel().do("say", text="Hello there.").timeline.packed
    timeline = loaded(packed[:3])
    for bad, problem in [
        (packed[3].replace(b"Hello", b"Jello"), "does not match its hash"),
        (packed[3][:-5], "cannot be read"),
        (packed[2], "does not follow"),
    ]:
        with pytest.raises(Damaged, match=f"Commit 4 {problem}"):
            timeline.read(bad)
    assert timeline.read(packed[3]).after.seq == 4


def test_a_later_format_asks_for_a_later_release():
    first = msgspec.msgpack.decode(duel().timeline.packed[0])
    first["open"]["header"]["format"] = 2
    first["hash"] = hash_of(1, "", first["open"], seal_of(first["closed"]))
    with pytest.raises(NeedsLaterRelease, match="has format 2"):
        Timeline().read(msgspec.msgpack.encode(first))


def test_a_full_fight_can_still_be_finished(monkeypatch):
    monkeypatch.setattr(limits, "COMMITS", 3)
    fight = duel()
    assert fight.refuses("say", text="One more.").code == "limit"
    fight.do("finish")


def test_a_fight_stops_growing_at_its_size_limit_and_can_still_be_finished(monkeypatch):
    monkeypatch.setattr(limits, "LOG_MIB", 1)
    fight = duel()
    outcomes = [fight.attempt("say", text="x" * limits.TEXT_LENGTH) for _ in range(200)]
    assert outcomes[-1] == Refusal("limit", "This fight is full, at 1 MiB. Finish it, or fork it to play on.")
    assert 0 <= 2**20 - sum(map(len, fight.timeline.packed)) < len(outcomes[0].packed) + 100

    fight.timeline = loaded(fight.timeline.packed)
    assert fight.refuses("say", text="x" * limits.TEXT_LENGTH).code == "limit"
    monkeypatch.setattr(limits, "LOG_MIB", 0)
    fight.do("finish").do("publish")


@pytest.mark.parametrize("rules", EVERY_RULE_SET)
def test_a_fork_of_any_moment_starts_from_that_game_and_records_its_origin(rules):
    for table in random_fight(rules, seed=1, steps=80):
        envelope = CommandEnvelope(
            "server", "create", fork_command(table.fight, "fork", table.fight.game.settings.name)
        )
        fork = loaded([Timeline().propose(envelope, Stamp(0, "00"), table.dice_secret).packed]).fight
        assert fork.game == msgspec.structs.replace(table.fight.game, removed=())
        assert (fork.origin.seq, fork.origin.hash) == (table.fight.seq, table.fight.hash)


AWKWARD = ["\ud800", "é", 3.0, 1e-9, 2**53, float("nan"), b"dray"]
ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.binary()
    | st.sampled_from(["dray", "0418"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["hp", "weight", "name", "at"]), inner)
    ),
    max_leaves=6,
)


SOUND_COMMANDS = [
    {"do": "edit", "actor": "dray", "set": {"hp": 5, "weight": 99.5, "name": "Drake"}},
    {"do": "add", "combatants": [{"name": "Imp", "side": "foes", "hp": 3, "weight": 40}]},
    {"do": "say", "text": "Hello.", "to": "gm"},
    {"do": "roll", "dice": "2d6", "secret": True},
    {"do": "move", "actor": "caitlyn", "to": "0418"},
    {"do": "effect", "actor": "dray", "name": "Bless", "hit": 1, "rounds": 2},
    {"do": "walls", "add": ["0101"]},
    {"do": "assign", "actor": "dray", "seat": "bot"},
    {"do": "configure", "name": "The ford"},
]


@pytest.mark.parametrize("sound", SOUND_COMMANDS, ids=lambda command: command["do"])
@settings(max_examples=40)
@given(data=st.data())
def test_any_command_is_refused_or_gives_a_commit_that_reads_back(sound, data):
    """One value of a sound command is changed, since a command made at random never gets past its parser."""
    command = deepcopy(sound)
    container, key = data.draw(st.sampled_from([*places(command), (command, "unknown")]))
    container[key] = data.draw(st.sampled_from(AWKWARD) | ANYTHING)
    fight = duel()
    outcome = fight.send(command, rolls=None)
    assert isinstance(outcome, Step | Refusal)
    assert loaded(fight.timeline.packed).fight == fight.fight

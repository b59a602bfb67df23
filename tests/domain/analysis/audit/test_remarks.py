"""What is worth a look, and what the finish says of the secrets."""

from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, combatant, dray, duel
from tests.support.sample_fight import audited, lines_of

LURKER = combatant("lurker", "foes", "0420", hidden=True)


def worth_a_look(table, seat=None):
    verdict = audited(lines_of(table, seat))
    assert verdict.fault is None
    return list(verdict.worth_a_look)


def ambush():
    return duel(caitlyn(), dray(), LURKER)


def test_running_the_table_is_no_remark():
    table = FightDriver("hex", caitlyn(), dray(), LURKER, start=False)
    table.do("edit", actor="lurker", set={"hp": 5}).do("undo").do("damage", actor="dray", amount=1)
    table.seat("Ana", "caitlyn")
    table.do("start", rolls=None).do("end_turn").do("end_turn").do("reissue", link="player").do("finish")
    assert worth_a_look(table) == worth_a_look(table, "gm") == []
    assert table.told(None) == ["Finished"]


def test_an_undo_of_what_rolled_nothing_quotes_it():
    table = duel().do("move", actor="caitlyn", to="0418").do("undo")
    assert worth_a_look(table) == [
        f"Round 1: The GM took back “{table.timeline.commit(4).open.told[0].text}”"
    ]


def test_the_servers_undone_rolls_are_told_with_their_faces():
    table, faces = duel(), []
    for _ in range(2):
        table.do("attack", actor="caitlyn", target="dray", rolls=None)
        roll = table.events()[0]["rolls"][0]
        faces.append(f"{'hit' if roll['hit'] else 'missed'} ({roll['faces'][0]}), undone")
        table.do("undo")
    assert worth_a_look(table) == [f"Round 1: Caitlyn {'; '.join(faces)}."]


def test_the_finish_counts_by_round_and_says_nothing_of_the_order_or_of_whom():
    one, other = ambush(), ambush()
    one.do("damage", actor="lurker", amount=1).do("roll", dice="d6", rolls=[6], secret=True)
    other.do("roll", dice="d20", rolls=[1], secret=True).do("effect", actor="lurker", name="Haste")
    for table in (one, other):
        table.do("end_turn").do("end_turn").do("damage", actor="lurker", amount=1).do("undo").do("finish")
    assert one.events(None) == other.events(None)
    assert one.events(None)[-1]["text"] == (
        "Out of the table's sight there were: "
        "1 edit and 1 typed roll in round 1; 1 edit and 1 undo in round 2."
    )


def test_an_edit_hidden_within_an_open_one_is_counted():
    plain = ambush().do("edit", actor="lurker", set={"hidden": False}).do("finish")
    assert plain.told(None) == ["Finished"]
    for table in (
        ambush().do("edit", actor="lurker", set={"hidden": False, "hp": 99, "max_hp": 99}),
        duel().do("add", combatants=[combatant("imp", "foes", "0101"), LURKER]),
    ):
        assert worth_a_look(table.do("finish"))[-1] == "Round 1: 1 secret edit."


def test_taking_back_the_start_does_not_stop_the_count():
    table = ambush().do("undo").do("damage", actor="lurker", amount=1).do("finish")
    assert worth_a_look(table)[-1] == "Set-up: 1 secret edit."

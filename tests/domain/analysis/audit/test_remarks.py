"""What is worth a look, and what the finish says of the secrets."""

from overbear_domain.dice.sources import Dice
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


def test_a_hidden_foes_invented_power_or_modifier_is_a_secret_edit_and_a_note_is_none():
    for verb, fields, edits in [
        ("use", {"target": "caitlyn", "power": {"name": "Doom", "damage": "5"}}, 1),
        ("attack", {"target": "caitlyn", "modifier": 10}, 1),
        ("edit", {"set": {"note": "Owes Dray money"}}, 0),
    ]:
        table = ambush().do("end_turn").do(verb, actor="lurker", rolls=None, **fields).do("finish")
        assert worth_a_look(table) == ["Round 1: 1 secret edit."] * edits


def test_an_open_modifier_is_a_remark_even_against_a_closed_sheet():
    table = duel().do("attack", actor="caitlyn", target="dray", modifier=-4, rolls=None)
    assert [(each.kind, each.seq) for each in audited(lines_of(table, None)).remarks] == [("modifier", 4)]


def test_calling_for_morale_is_routine_until_it_is_called_for_again():
    table = duel(caitlyn(morale=20)).do("morale", actor="caitlyn", rolls=None)
    assert worth_a_look(table) == []
    (again,) = worth_a_look(table.do("morale", actor="caitlyn", rolls=None))
    assert again.startswith("Round 1: The GM called for the same roll again.")


def test_a_rounds_free_rolls_are_one_line():
    table = duel()
    for seat in ("gm", table.seat("Ana"), "gm"):
        table.do("roll", seat=seat, dice="d6", rolls=None)
    assert worth_a_look(table) == ["Round 1: 3 free rolls, by GM and Ana."]


def test_dice_that_a_server_rolls_and_does_not_tell_are_a_remark(monkeypatch):
    roll = Dice.roll_for
    monkeypatch.setattr(Dice, "roll_for", lambda *arguments: max(roll(*arguments), roll(*arguments)))
    table = duel().do("attack", actor="caitlyn", target="dray", rolls=None)
    assert worth_a_look(table)[0].startswith("Round 1: Dice were rolled, with nothing told of them (d20: ")


def test_a_player_who_types_his_dice_is_never_asked_for_a_hidden_foes():
    burst = {"name": "Burst", "range": 9, "radius": 3, "damage": "1d6", "save": "spell"}
    table = duel(caitlyn("0510", powers=[burst]), dray(), combatant("lurker", "foes", "0519", hidden=True))
    table.seat("Ana", "caitlyn")
    cast = {"seat": "p1", "id": "cast", "actor": "caitlyn", "power": "Burst", "at": "0518", "rolls": [3, 1]}
    table.do("configure", player_dice=True).do("use", **cast)

    assert [secret for *_, secret in table.timeline.commit(table.fight.seq).closed.dice] == [
        False,
        False,
        True,
    ]
    assert table.attempt("use", **cast).seq == table.fight.seq
    verdict = audited(lines_of(table.do("roll", dice="d4", secret=True, rolls=None).do("finish")))
    assert "The server rolled 2 secret dice, each as the proof at the finish gives it." in verdict.proved

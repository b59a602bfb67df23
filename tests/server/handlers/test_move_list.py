import msgspec

from overbear_domain.fight.decide.choices import each_move
from overbear_server import limits
from overbear_server.handlers.move_list import within_budget
from tests.support.fight import GM, FightDriver


def test_a_crowds_moves_lose_their_extras_and_then_stop_but_every_verb_is_listed(monkeypatch):
    monkeypatch.setattr(limits, "VERB_BYTES", 2_000)
    sheets = [{"name": "Orc", "side": side, "hp": 5, "at": "A1"} for side in ("red", "blue") * 30]
    fight = FightDriver("shove", *sheets).fight
    whole = list(each_move(fight, GM, "orc"))

    listed = [move for move in within_budget(whole) if move]

    strikes = [move for move in listed if move.label.startswith("Strike")]
    assert (bool(strikes[0].preview), bool(strikes[-1].preview)) == (True, False)
    assert len(msgspec.json.encode(strikes)) < 2_200
    assert {type(move.command) for move in listed} == {type(move.command) for move in whole}

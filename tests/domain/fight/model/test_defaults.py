"""What a rule set gets by saying nothing."""

import pytest
from msgspec.structs import replace

from overbear_domain.analysis.bots import bot_command
from overbear_domain.analysis.simulation import simulate
from overbear_domain.fight.decide.turns import lose_turns
from overbear_domain.fight.decide.wounds import wounded
from overbear_domain.fight.model.combatant import Combatant
from overbear_domain.fight.model.commands import Action, Aimed, Decision, Joint
from overbear_domain.fight.model.events import Event
from overbear_domain.fight.model.ruleset import RuleSet
from overbear_domain.refusal import illegal
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_domain.values import Value
from tests.support.fight import FightDriver
from tests.support.rule_sets import toy_registered  # noqa: F401


class Slap(Aimed, tag="slap"):
    pass


class GangUp(Joint, tag="gang_up"):
    pass


class Rest(Action, tag="rest"):
    pass


class Dare(Aimed, tag="dare"):
    pass


class Flinch(Decision, tag="flinch"):
    pass


class Dared(Event, tag="Dared"):
    who: str | None


class Ring(Value):
    dared: str | None = None


def decide(game, command, dice, sight):
    actor = game.combatants[command.actor]
    match command:
        case Slap():
            yield wounded(game.combatants[command.target], dice.roll(4), actor.id)
        case GangUp():
            yield lose_turns(game.combatants[command.target], 1)
        case Rest() if actor.hp == actor.max_hp:
            raise illegal(f"{actor.name} is not tired.")
        case Dare():
            yield Dared(command.target)
        case Flinch():
            yield Dared(None)


def toy(commands, **more):
    return RuleSet(
        name="toy", title="Toy", about="A toy.", commands=commands, events=Dared, decide=decide, **more
    )


def sheet(name, side, **more):
    return {"name": name, "side": side, "hp": 9} | more


ANA, BO, CY = sheet("Ana", "left"), sheet("Bo", "left"), sheet("Cy", "right")


@pytest.fixture
def play(monkeypatch):
    def started(rules, *sheets):
        monkeypatch.setitem(RULE_SETS, rules.name, rules)
        return FightDriver(rules.name, *sheets)

    return started


def labels(fight, actor, seat="gm"):
    return [move["label"] for move in fight.moves(actor, seat) if "refused" not in move]


def bots_move(fight, side="left"):
    fight.send({"do": "assign", "side": side, "seat": "bot"})
    return bot_command(fight.fight)


def test_everyone_has_one_action_a_turn(play):
    fight = play(toy(Slap), ANA, BO, CY).do("slap", actor="ana", target="cy", rolls=[3])
    assert (fight["cy"]["hp"], fight.view()["choices"]) == (6, {"bo": ["slap", "end_turn"]})
    assert fight.refuses("slap", actor="ana", target="cy", rolls=[3]).message == "Ana's turn is over."
    assert fight.do("slap", actor="bo", target="cy", rolls=[1]).turn == (1, "right")


def test_a_rule_set_that_says_whom_the_turn_awaits_allows_as_many_as_it_likes(play):
    fight = play(toy(Slap, awaits=lambda game, combatant: True), ANA, CY)
    for _ in range(2):
        assert fight.do("slap", actor="ana", target="cy", rolls=[1]).turn == (1, "left")


def test_moves_are_aimed_at_everyone_in_sight_with_foes_first(play):
    fight = play(toy(Slap), ANA, BO, CY, sheet("Spy", "right", hidden=True))
    endings = ["Flee", "Surrender", "End turn"]
    assert labels(fight, "ana") == ["Slap Cy", "Slap Spy", "Slap Bo", *endings]
    assert labels(fight, "ana", fight.seat("Ann", "ana")) == ["Slap Cy", "Slap Bo", *endings]


def test_a_verb_whose_only_target_is_hidden_is_no_choice_of_a_players(play):
    fight = play(toy(Slap), ANA, sheet("Spy", "right", hidden=True))
    assert fight.view(fight.seat("Ann", "ana"))["choices"] == {"ana": ["end_turn"]}


def test_a_move_with_no_target_is_tried_against_the_rules_too(play):
    fight = play(toy(Rest), ANA, sheet("Bo", "left", max_hp=10), CY)
    assert fight.view()["choices"] == {"ana": ["end_turn"], "bo": ["rest", "end_turn"]}
    assert fight.moves("ana")[0]["refused"] == "Ana is not tired."


def test_an_action_made_together_offers_support_and_ends_every_helpers_turn(play):
    fight = play(toy(GangUp), ANA, BO, CY, sheet("Di", "right"))
    assert fight.view()["choices"]["bo"] == ["gang_up", "support", "end_turn"]
    assert fight.moves("ana")[0]["allies"] == ["bo"]
    assert fight.do("gang_up", actor="ana", target="cy", with_=["bo"]).turn == (1, "right")
    assert fight["cy"]["conditions"] == ["stunned"]


def test_nothing_of_its_own_is_shown_or_told(play):
    class Cheat(Combatant, kw_only=True):
        ace: str = "up his sleeve"

    rules = toy(
        Dare, combatant=Cheat, board=Ring, evolve=lambda game, event: replace(game, board=Ring(event.who))
    )
    fight = play(rules, ANA | {"open": True}, BO, CY).do("dare", actor="ana", target="cy")
    assert (fight.told(None), fight.view(None)["board"]) == (["Passed"], {})
    assert "sleeve" not in str(fight.view(None))


def test_odds_that_are_not_given_are_unknown_and_not_certain(play):
    fight = play(toy(Slap), ANA, CY)
    assert fight.odds("slap", actor="ana", target="cy")["chance"] is None
    assert "chance" not in fight.moves("ana")[0]


def test_a_bot_goes_for_the_likeliest_foe_and_then_the_weakest():
    foes = [
        sheet("Cy", "right", grip=2),
        sheet("Di", "right", grip=2, hp=5),
        sheet("Ed", "right", grip=4, hp=1),
    ]
    fight = FightDriver("arms", ANA, sheet("Bo", "left", grip=1), *foes, sheet("Flo", "right", grip=1, hp=0))
    assert bots_move(fight) == {"do": "wrestle", "actor": "ana", "target": "di"}


def test_a_bot_with_no_foe_in_sight_leaves_its_friends_alone(play):
    spy, tired = sheet("Spy", "right", hidden=True), ANA | {"max_hp": 10}
    assert bots_move(play(toy(Slap | Rest), ANA, BO, spy)) == {"do": "end_turn", "actor": "ana"}
    assert bots_move(play(toy(Slap | Rest), tired, BO, spy)) == {"do": "rest", "actor": "ana"}


def test_a_decision_is_the_only_move_while_it_is_open_and_a_bot_answers_it(play):
    rules = toy(
        Dare | Flinch,
        board=Ring,
        evolve=lambda game, event: replace(game, board=Ring(event.who)),
        pending=lambda game: game.board.dared,
    )
    fight = play(rules, ANA, CY).do("dare", actor="ana", target="cy")
    assert fight.view()["choices"] == {"cy": ["flinch"]}
    assert bots_move(fight, "right") == {"do": "flinch", "actor": "cy"}
    assert fight.do("flinch", actor="cy").view()["choices"] == {"cy": ["dare", "end_turn"]}


def test_bots_play_to_the_end(play):
    summary = simulate(play(toy(Slap), ANA, CY).fight, 20, seed=1)
    assert summary.undecided == 0
    assert all(side.wins for side in summary.sides.values())


def test_a_default_that_cannot_serve_is_refused_when_the_rule_set_is_made():
    class Walk(Action, tag="move"):
        to: str

    with pytest.raises(TypeError, match="needs `moves`, to fill in the `to` of `move`"):
        toy(Slap | Walk)
    with pytest.raises(TypeError, match="needs `impose`"):
        toy(Slap, conditions=("prone",))

"""A campaign and its fights with no server: each step of the process manager is taken by hand."""

from itertools import count

import msgspec
import pytest

from overbear_domain.campaign import crossing, limits
from overbear_domain.campaign.timeline import CampaignTimeline
from overbear_domain.campaign.updates import update_of
from overbear_domain.campaign.view import view
from overbear_domain.dice.secret import DiceSecret
from overbear_domain.fight.model.commit import Step
from overbear_domain.fight.model.corrections import CORRECTIONS
from overbear_domain.log.envelope import CommandEnvelope, Repeat, Stamp
from overbear_domain.log.hash_chain import Damaged
from overbear_domain.patch import patched
from overbear_domain.refusal import Refused
from overbear_domain.seats import GM, SERVER
from overbear_domain.timeline import Timeline
from tests.support.campaign import ADA, BEA, BLESS, ORC

numbers = count(1)


def stamp():
    return Stamp(number := next(numbers), f"{number:032x}")


def envelope(seat, verb, /, **fields):
    return CommandEnvelope(seat, f"id-{next(numbers)}", {"do": verb, **fields})


class Bout:
    def __init__(self, timeline=None):
        self.timeline = timeline or Timeline()

    def send(self, envelope):
        outcome = self.timeline.propose(envelope, stamp(), DiceSecret(bytes(32)))
        if isinstance(outcome, Step):
            self.timeline.accept(outcome)
        return outcome

    def do(self, verb, seat=GM, **fields):
        assert isinstance(outcome := self.send(envelope(seat, verb, **fields)), Step), outcome


class Group:
    def __init__(self, founding=None):
        self.timeline = CampaignTimeline()
        self.send(founding or crossing.found("fridays", "Fridays", "the-request"))

    def send(self, envelope):
        if (repeat := self.timeline.repeat_of(envelope)) is None:
            self.timeline.accept(self.timeline.propose(envelope, stamp()))
        return repeat

    def do(self, verb, by=GM, **fields):
        self.send(envelope(by, verb, **fields))

    def refusal(self, verb, by=GM, **fields):
        with pytest.raises(Refused) as refused:
            self.do(verb, by, **fields)
        return refused.value.message

    def __getitem__(self, id):
        return view(self.timeline.campaign, is_gm=True)["party"][id]

    def prepare(self, rules):
        bout = Bout()
        bout.id = f"fight-{next(numbers)}"
        bout.do("create", SERVER, fight=bout.id, rules=rules, prepared=True, corrections=CORRECTIONS)
        bout.send(crossing.enrol("fridays", "enrol"))
        self.send(crossing.prepare(self.timeline.campaign, bout.id, bout.timeline.fight))
        return bout

    def begin(self, rules, **fields):
        self.do("begin", fight=(bout := self.prepare(rules)).id, **fields)
        bout.send(crossing.send_party(self.timeline, bout.id))
        self.send(crossing.report_arrival(self.timeline.campaign, bout.id, bout.timeline.fight))
        return bout

    def finish(self, bout):
        bout.do("finish")
        self.send(crossing.bring_home(bout.id, bout.timeline))


@pytest.fixture
def group():
    group = Group()
    group.do("add", combatants=[ADA, BEA])
    group.do("seat", SERVER, name="Jo")
    group.do("assign", actor="ada", seat="p1")
    return group


def test_each_crossing_is_the_same_command_however_much_has_happened_since(group):
    bout = group.begin("hex")
    group.do("seat", SERVER, name="Al")
    assert isinstance(bout.send(crossing.send_party(group.timeline, bout.id)), Repeat)
    bout.do("damage", actor="ada", amount=5)
    group.finish(bout)
    group.do("rest")
    bout.do("say", text="Well fought.")
    assert isinstance(group.send(crossing.bring_home(bout.id, bout.timeline)), Repeat)
    assert (group["ada"]["hp"], group["ada"]["record"]["wounds"]) == (20, 5)


def test_late_word_of_the_seats_does_not_undo_later_word(group):
    bout = group.begin("hex")
    early = crossing.follow_seats(group.timeline.campaign, bout.id)
    group.do("seat", SERVER, name="Al")
    bout.send(crossing.follow_seats(group.timeline.campaign, bout.id))
    assert bout.send(early).code == "stale"
    assert list(bout.timeline.fight.membership.seats) == ["p1", "p2"]


def test_a_party_that_is_sent_again_takes_the_place_of_the_first(group):
    group.do("begin", fight=(bout := group.prepare("hex")).id)
    bout.send(crossing.send_party(group.timeline, bout.id))
    group.send(crossing.call_off(group.timeline.campaign, bout.id, "Lost."))
    group.do("edit", actor="ada", set={"hp": 3})
    group.do("begin", fight=bout.id)
    bout.send(crossing.send_party(group.timeline, bout.id))
    fight = bout.timeline.fight
    assert {id: each.hp for id, each in fight.game.combatants.items()} == {"ada": 3, "bea": 12}
    assert fight.membership.owners == {"ada": "p1"}


def test_latecomers_are_answered_before_the_party_comes_home(group):
    group.do("add", combatants=[BEA | {"name": "Cy"}])
    bout = group.begin("hex", party=["ada"])
    group.do("send_in", actors=["bea"])
    assert group.refusal("send_in", actors=["cy"]).startswith("Others are still on their way")
    assert group.refusal("edit", actor="bea", set={"hp": 1}).startswith("Bea is in a fight.")
    bout.send(crossing.send_party(group.timeline, bout.id))
    arrival = crossing.report_arrival(group.timeline.campaign, bout.id, bout.timeline.fight)
    bout.do("damage", actor="bea", amount=5)
    with pytest.raises(Refused):
        group.finish(bout)
    group.send(arrival)
    group.send(crossing.bring_home(bout.id, bout.timeline))
    assert (group["bea"]["hp"], group["cy"]["record"]["fights"]) == (7, 0)


def test_a_latecomer_who_is_sent_again_keeps_the_wounds_that_he_has_there(group):
    bout = group.begin("hex", party=["ada"])
    for _ in range(2):
        group.do("send_in", actors=["bea"])
        bout.send(crossing.send_party(group.timeline, bout.id))
        group.send(crossing.call_off(group.timeline.campaign, bout.id, "Lost."))
        bout.do("damage", actor="bea", amount=2)
    assert {id: each.hp for id, each in bout.timeline.fight.game.combatants.items()} == {"ada": 20, "bea": 8}


def test_temporary_damage_wears_off_on_the_way_home(group):
    """B9."""
    bout = group.begin("brawl")
    bout.do("edit", actor="ada", set={"hp": 12, "temporary": 6})
    group.finish(bout)
    assert group["ada"]["hp"] == 18


def test_what_the_gm_writes_on_a_sheet_in_a_fight_comes_home_and_no_default_does(group):
    bout = group.begin("hex")
    bout.do("edit", actor="bea", set={"ac": 4, "side": "charmed", "hidden": True})
    group.finish(bout)
    assert (group["bea"]["ac"], group["bea"]["side"], group["bea"]["hidden"]) == (4, "party", False)
    assert "thac0" not in group["bea"]


def test_the_dead_neither_rest_nor_fight_until_the_gm_raises_them(group):
    bout = group.begin("hex")
    bout.do("damage", actor="ada", amount=99)
    group.finish(bout)
    group.do("rest")
    assert (group["ada"]["conditions"], group["ada"]["record"]["downed"]) == (("dead",), 1)
    assert (
        group.refusal("edit", "p1", actor="ada", set={"hp": 20})
        == "Only the GM can change the sheet of the dead."
    )
    assert list(group.begin("shove").timeline.fight.game.combatants) == ["bea"]
    group.do("edit", actor="ada", set={"hp": 1})
    assert group["ada"]["conditions"] == ()


def test_a_short_rest_heals_so_much_and_may_leave_powers_spent(group):
    bout = group.begin("hex")
    bout.do("start")
    bout.do("use", actor="ada", power="Bless", target="ada")
    bout.do("damage", actor="ada", amount=9)
    group.finish(bout)
    group.do("rest", actors=["ada"], hp=2, powers=False)
    assert (group["ada"]["hp"], group["ada"]["powers"][0]["uses"]) == (13, 1)
    # Her form sends the spent power back as it stands, beside a new one.
    group.do(
        "edit", "p1", actor="ada", set={"powers": [BLESS | {"uses": 1}, BLESS | {"name": "Aid", "uses": 3}]}
    )
    group.do("rest")
    assert [each["uses"] for each in group["ada"]["powers"]] == [2, 3]


def test_a_player_edits_his_own_sheet_between_fights_and_the_table_is_told(group):
    group.do("edit", "p1", actor="ada", set={"str": 17, "vigor": None})
    assert (
        group.timeline.commit(group.timeline.seq).open.told[0].text
        == "Jo edits Ada: STR from 16 to 17; Vigor from 3 to none."
    )
    assert (
        group.refusal("edit", "p1", actor="bea", set={"hp": 1})
        == "You can edit only a character whom you play."
    )
    assert "Only the GM" in group.refusal("edit", "p1", actor="ada", set={"note": ""})
    assert group.refusal("rest", "p1") == "Only the GM can do that."
    group.begin("hex")
    for seat in (GM, "p1"):
        assert group.refusal("edit", seat, actor="ada", set={"hp": 1}).startswith("Ada is in a fight.")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"wieght": 150}, "Cy: on this sheet there is nothing called 'wieght'. Did you mean Weight"),
        ({"gear": "heavy"}, "Cy: Gear"),
        ({"vigor": -4}, "Cy: Vigor must be a whole number"),
        ({"damage": "lots"}, "Cy"),
        ({"powers": [{"uses": 1}]}, "Cy: Powers, row 1, Name must be filled in."),
        ({"at": ["0505"]}, "Cy: Place"),
        ({"max_hp": 2}, "Cy: Hit points are 5, above the Full hit points of 2."),
        ({"hidden": True}, "Cy: everyone sees the party."),
        ({"note": "\N{DRAGON}" * 4_000, "powers": [BLESS] * 30}, "Cy: a sheet holds 16 KiB at most."),
    ],
)
def test_a_bad_sheet_is_refused_by_whichever_rule_set_knows_the_field(group, sheet, message):
    assert group.refusal("add", combatants=[{"name": "Cy", "hp": 5} | sheet]).startswith(message)


def test_a_weight_is_wanted_only_when_a_fight_needs_it(group):
    group.do("add", combatants=[{"name": "Cy", "hp": 5}])
    refusal = group.refusal("begin", fight=group.prepare("hex").id)
    assert "Cy: Weight" in refusal
    assert "cy" in group.begin("brawl").timeline.fight.game.combatants


def test_nobody_but_the_server_brings_a_party_home(group):
    bout = group.begin("hex")
    bout.do("finish")
    forged = crossing.bring_home(bout.id, bout.timeline).command
    assert group.refusal(forged.pop("do"), **forged) == "That is not a command for this seat."


def test_limits(group, monkeypatch):
    assert group.refusal("add", combatants=[BEA] * 49) == "A party has 50 characters at most."
    for _ in range(limits.PREPARED - 1):
        group.prepare("shove")
    bout = group.begin("shove")
    group.prepare("shove")
    assert "50 prepared fights" in group.refusal("prepare", SERVER, fight="more", name="More", rules="hex")
    monkeypatch.setattr(limits, "COMMITS", group.timeline.seq)
    assert "is full" in group.refusal("configure", name="Saturdays")
    group.finish(bout)
    group.do("unseat", seat="p1")


def test_one_player_cannot_fill_the_log(group, monkeypatch):
    monkeypatch.setattr(limits, "SAFE_SEAT_KIB", 0)
    monkeypatch.setattr(limits, "SEAT_MIB", 0)
    assert "than a player may make" in group.refusal("edit", "p1", actor="ada", set={"str": 9})
    group.do("edit", actor="ada", set={"str": 9})


def test_a_replay_gives_the_same_campaign_and_the_public_learns_no_secret(group):
    group.do("edit", actor="ada", set={"note": "A secret heir"})
    group.do("keep_bestiary", name="Secret caves", combatants=[ORC])
    group.finish(group.begin("hex"))
    unseen = group.prepare("brawl")
    replayed, shown, sent = CampaignTimeline(), {}, b""
    for packed in group.timeline.packed:
        step = replayed.read(packed)
        shown = patched(shown, step.commit.open.patch)
        sent += msgspec.json.encode([step.commit.open, update_of(step, is_gm=False)])
    campaign = group.timeline.campaign
    assert msgspec.to_builtins(replayed.campaign) == msgspec.to_builtins(campaign)
    assert msgspec.json.encode(shown, order="sorted") == msgspec.json.encode(
        view(campaign, is_gm=False), order="sorted"
    )
    assert b"ecret" not in sent
    assert unseen.id.encode() not in sent


def test_a_changed_commit_does_not_load(group):
    timeline = CampaignTimeline()
    timeline.read(group.timeline.packed[0])
    with pytest.raises(Damaged):
        timeline.read(group.timeline.packed[1].replace(b"Ada", b"Eve"))

"""A webhook's address, and the words of a post. Nothing here is sent anywhere."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from overbear_domain.campaign.model.state import Campaign, Encounter, Result
from overbear_domain.refusal import Refused
from overbear_server.announcing import messages, news
from overbear_server.announcing.webhook import Webhook, read_webhook
from tests.support.fight import FightDriver
from tests.support.hex import caitlyn, combatant, dray

ID, TOKEN = "100000000000000001", "made-up_" * 8
PATH = f"/api/webhooks/{ID}/{TOKEN}"


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"])
def test_discords_own_addresses_are_read_and_never_printed(host):
    webhook = read_webhook(f" https://{host}{PATH}\n")
    assert webhook == Webhook(ID, TOKEN)
    assert TOKEN not in f"{webhook} {webhook!r}"
    assert read_webhook(f"https://{host}/api/v10/webhooks/{ID}/{TOKEN}?thread_id={ID}").thread == ID


@pytest.mark.parametrize(
    "address",
    [
        "",
        f"http://discord.com{PATH}",
        f"https://discord.com.example{PATH}",
        f"https://discord.com@chat.example{PATH}",
        f"https://notdiscord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://d\u0456scord.com{PATH}",
        f"https://discord.com{PATH}/../../users",
        f"https://discord.com{PATH}/slack",
        f"https://discord.com{PATH}?wait=false",
        f"https://discord.com{PATH[:-40]}",
        f"https://discord.com/channels/{ID}/{ID}",
    ],
)
def test_any_other_address_is_refused_without_being_repeated(address):
    with pytest.raises(Refused, match="Copy Webhook URL") as refused:
        read_webhook(address)
    assert "made-up" not in refused.value.message


@settings(derandomize=True)
@given(
    st.lists(st.sampled_from([*"\\`*_~|<>[]()#@:/ \n\r\u202e", "everyone", "https", "123", "é"])).map("".join)
)
def test_a_name_becomes_no_markup_mention_or_link(name):
    escaped = messages.plain(name)
    assert not re.search(r"[\\`*_~|<>\[\]#\n\r\u202e]|[@:]\w|\w/|://", re.sub(r"\\\W|\\_", " ", escaped))
    shown = re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "")
    assert shown.split() == name.replace("\u202e", "").split()


@pytest.mark.parametrize("letter", "*\U0001f409")
def test_the_recap_of_a_crowd_with_the_longest_names_fits_and_keeps_its_receipts(letter):
    name, result = letter * 100, Result(7, "a" * 64, 0, 3, letter * 100)
    campaign = Campaign("c", name, fights={"f": Encounter(name, "hex", result=result)}, seq=9, hash="b" * 64)
    crowd = [{"name": name, "side": name, "dealt": n, "taken": 0} for n in range(300)]

    recap = messages.recap(campaign, "f", crowd, "<https://games.example/c/c>")

    assert len(recap.encode("utf-16-le")) // 2 <= 2000
    assert re.search(rf"dealt 299 .*and 29\d more.*`7:{'a' * 64}`.*`9:{'b' * 64}`", recap, re.DOTALL)


def test_the_turn_names_those_yet_to_act_and_nothing_secret_moves_it():
    party = [caitlyn(), *(combatant(id, "party", f"010{n}") for n, id in enumerate(("hob", "ivy", "kit"), 1))]
    table = FightDriver("hex", *party, dray(), combatant("lurker", "ghosts", "0909", hidden=True))
    for name, id in zip(("Ann", "Bo", "Cy", "Di"), ("caitlyn", "hob", "ivy", "kit"), strict=True):
        table.seat(name, id)
    table.do("edit", actor="kit", set={"hidden": True}).do("stand_in", actor="ivy").do(
        "end_turn", actor="hob"
    )

    def announced():
        view = table.view(None)
        words = messages.turn(view, news.awaited(view), None)
        return words.partition(", ")[2], news.turn_key("f", view), news.still_since(table.timeline)

    before = announced()
    assert before[0] == "round 1, is waiting for:\n- **Ann**, with Caitlyn"
    table.do("damage", actor="lurker", amount=1).do("say", seat="p1", text="Soon!")
    assert announced() == before

    table.do("end_turn")
    in_the_foes_turn = announced()
    table.do("end_turn")
    assert table.turn == (1, "ghosts")
    assert announced()[:2] == in_the_foes_turn[:2]
    assert in_the_foes_turn[0] == "round 1, is waiting for the GM."


def test_turns_never_crowd_a_fights_beginning_out_of_what_was_told():
    told = ("begun f",)
    for round in range(100):
        told = news.with_key(told, news.turn_key("f", {"round": round, "turn": "party", "pending": None}))
    assert told[0] == "begun f"
    assert len(told) < 20

"""Seats follow people."""

from tests.support.campaign import fresh_view, token_of

REVOKED = 4003


def lines_of(client, type):
    return [line["text"] for update in client.history() for line in update["events"] if line["type"] == type]


def finished_fight(campaign, gm):
    gm.do("begin", fight=(fight := campaign.prepare()))
    campaign.join("gm", fight).do("finish")
    return fight


def test_removing_someone_closes_his_sockets_in_every_fight(campaign, gm, jo):
    past = finished_fight(campaign, gm)
    gm.do("begin", fight=(current := campaign.prepare()))
    sockets = [jo, campaign.join(token_of(jo), past), campaign.join(token_of(jo), current)]
    table = campaign.join("gm", current)
    gm.do("unseat", seat="p1")
    assert [each.closing_code() for each in sockets] == [REVOKED] * 3
    assert (fresh_view(table)["seats"], table.view["combatants"]["ada"]["seat"]) == ({}, None)
    assert campaign.connect().refusal("join", fight=past, token=token_of(jo)) == "forbidden"


def test_expelling_someone_strikes_his_words_from_the_fight_under_way(campaign, gm, jo):
    gm.do("begin", fight=(fight := campaign.prepare()))
    gm.do("expel", seats=["p1"])
    assert lines_of(campaign.join("gm", fight), "Expelled") == ["The GM removes 1 guest, with all they said."]


def test_replacing_a_link_unseats_nobody(campaign, gm, jo):
    gm.do("begin", fight=(fight := campaign.prepare()))
    seat, watcher = campaign.join(token_of(jo), fight), campaign.join("spectator", fight)
    gm.do("reissue", link="player")
    gm.do("reissue", link="spectator")
    assert watcher.closing_code() == REVOKED
    seat.do("say", text="Still here.")
    assert campaign.connect().refusal("join", fight=fight, token=campaign.tokens["player"]) == "forbidden"
    tokens = campaign.join("gm", fight).must("links")["tokens"]
    assert campaign.join(tokens["player"], name="Al").joined["seat"] == "p2"


def test_the_gm_replaces_his_own_link_and_the_host_can_always_let_him_back_in(server, campaign, gm):
    table = campaign.join("gm", fight := campaign.prepare())
    server_side = campaign.connect()
    server_side.must("fights", key=server.host_key)
    token = gm.do("reissue", link="gm")["token"]
    assert table.closing_code() == REVOKED
    gm.do("configure", name="Saturdays")
    (row,) = [
        each
        for each in server_side.must("campaigns", key=server.host_key)["campaigns"]
        if each["campaign"] == campaign.id
    ]
    assert (row["name"], row["token"]) == ("Saturdays", token)
    rows = {each["fight"]: each for each in server_side.must("fights", key=server.host_key)["fights"]}
    assert (rows[fight]["campaign"], rows[fight]["token"]) == (campaign.id, token)
    assert campaign.id not in rows
    assert server_side.refusal("campaigns", key=token) == "forbidden"


def test_a_latecomer_is_seated_in_the_campaign_and_given_a_character_in_the_fight(campaign, gm):
    past = finished_fight(campaign, gm)
    gm.do("begin", fight=(fight := campaign.prepare()))
    al = campaign.join("player", fight, name="Al")
    gm.do("assign", actor="bea", seat="p1")
    assert fresh_view(al)["combatants"]["bea"]["seat"] == "p1"
    assert gm.view["seats"] == campaign.join(token_of(al), past).view["seats"] == {"p1": {"name": "Al"}}


def test_a_character_picked_in_a_fight_stays_picked_but_one_lent_out_goes_back(campaign, gm, jo):
    al = campaign.join("player", name="Al")
    gm.do("offer", actor="bea")
    gm.do("begin", fight=(fight := campaign.prepare()))
    campaign.join(token_of(al), fight).do("claim", actor="bea")
    table = campaign.join("gm", fight)
    table.do("assign", actor="ada", seat="p2")
    campaign.join("player", name="Cy")
    assert fresh_view(table)["combatants"]["ada"]["seat"] == "p2"
    table.do("finish")
    assert [each["seat"] for each in fresh_view(gm)["party"].values()] == ["p1", "p2"]


def test_a_second_device_is_announced_once(campaign, gm, jo):
    links = jo.must("links")
    assert (list(links["tokens"]), list(links["qr"]), links["seats"]) == (["own"], ["own"], {})
    gm.do("begin", fight=(first := campaign.prepare()))
    phone = campaign.join(links["tokens"]["own"], first, device="the-phone-of-jo-1")
    notice = ["Jo's seat is opened on a new device."]
    assert (phone.joined["seat"], lines_of(phone, "DeviceNoted"), lines_of(gm, "DeviceNoted")) == (
        "p1",
        notice,
        notice,
    )
    campaign.join("gm", first).do("finish")
    gm.do("begin", fight=(second := campaign.prepare()))
    assert lines_of(campaign.join(token_of(phone), second, device="the-phone-of-jo-1"), "DeviceNoted") == []
    assert campaign.join("spectator").refusal("links") == "forbidden"


def test_the_gm_gives_a_lost_seat_back(campaign, gm, jo):
    gm.do("begin", fight=(fight := campaign.prepare()))
    stranger = campaign.join("player", name="Jo again", device="the-new-laptop-of-jo")
    stranger.do("ask_seat", seat="p1")
    gm.do("return_seat", seat="p2")
    back = campaign.join(token_of(stranger), fight, device="the-new-laptop-of-jo")
    assert (back.joined["seat"], list(back.view["seats"])) == ("p1", ["p1"])


def test_a_fight_leaves_seats_and_links_to_its_campaign(campaign, gm, jo):
    gm.do("begin", fight=(fight := campaign.prepare()))
    refusal = campaign.join("gm", fight).ask("command", command={"do": "reissue", "link": "player"})
    assert refusal["message"] == "This fight's seats and links are its campaign's. Do that in the campaign."


def test_the_referee_sees_each_fight_once_it_has_begun(campaign, gm):
    token, fight = gm.must("links", referee=True)["tokens"]["referee"], campaign.prepare()
    assert campaign.connect().refusal("join", fight=fight, token=token) == "forbidden"
    assert "prepared" not in campaign.join(token).view
    gm.do("begin", fight=fight)
    assert campaign.join(token, fight).view["combatants"]["orc"]["hp"] == 8


def test_a_bot_stands_in_for_one_fight_and_the_player_keeps_his_character(campaign, gm, jo):
    gm.do("begin", fight=(first := campaign.prepare()))
    table = campaign.join("gm", first)
    campaign.join(token_of(jo), first).do("stand_in", actor="ada")
    gm.do("assign", actor="bea", seat=jo.joined["seat"])
    assert fresh_view(table)["combatants"]["ada"]["stand_in"]

    table.do("finish")
    gm.do("begin", fight=(second := campaign.prepare()))

    ada = campaign.join("gm", second).view["combatants"]["ada"]
    assert (ada["seat"], ada.get("stand_in")) == (jo.joined["seat"], None)

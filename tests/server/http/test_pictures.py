"""Pictures over HTTP, and the commands that name them."""

import pytest

from overbear_server import limits
from tests.support.pictures import flag, noise, opened, picture_in, post_picture, saved, universal_vtt, upload
from tests.support.raw_client import fetch, start_skirmish
from tests.support.raw_http import exchange, head

UNKNOWN = "0" * 64


def test_a_map_is_uploaded_laid_down_and_got_by_anyone_who_has_its_address(fight):
    sent = saved(flag(2400, 1200), "JPEG")
    made, gm = upload(fight, sent), fight.join("gm")
    assert (made["width"], made["height"]) == (2400, 1200)
    assert upload(fight, sent)["image"] != made["image"]
    gm.do("map", image=made["image"])
    assert fight.join("spectator").view["map"] == {"image": made["image"]}

    status, headers, body = fetch(fight.server, f"/{made['url']}")
    assert (status, headers["Content-Type"], opened(body).size) == (200, "image/webp", (2400, 1200))
    assert "immutable" in headers["Cache-Control"] and headers["X-Content-Type-Options"] == "nosniff"
    assert fetch(fight.server, f"/{made['url']}", If_None_Match=headers["ETag"])[0] == 304
    assert fetch(fight.server, f"/{made['url']}", "HEAD")[1]["Content-Length"] == str(len(body))
    assert opened(fetch(fight.server, f"/{made['small']}")[2]).size == (512, 256)
    for wrong in (
        f"/f/{fight.id}/images/{UNKNOWN}",
        f"/f/*/images/{made['image']}",
        f"/f/{fight.id}/images/x",
    ):
        assert fetch(fight.server, wrong)[0] == 404


def test_a_player_sets_his_own_portrait_within_a_small_share(fight):
    gm, ann = fight.join("gm"), fight.join("player", name="Ann")
    start_skirmish(gm)
    gm.do("assign", actor="ada", seat="p1")
    token = ann.joined["token"]
    made = upload(fight, saved(flag(2400, 1200), "JPEG"), token)
    assert made["width"] == 768
    gm.catch_up(ann.do("edit", actor="ada", set={"image": made["image"]})["seq"])
    assert gm.view["combatants"]["ada"]["image"] == made["image"]

    heavy = saved(noise(768), "BMP")
    answers = [post_picture(fight, heavy, token) for _ in range(12)]
    assert answers[0][0] == 201 and answers[-1][0] == 429 and "one player" in answers[-1][1]
    upload(fight, heavy, fight.join("player", name="Bob").joined["token"])
    upload(fight, heavy)


def test_a_bad_upload_gets_one_line_that_says_why(fight):
    referee = fight.join("gm").must("links", referee=True)["tokens"]["referee"]
    for content, token, query, status, cause in [
        (b"Dear players", "gm", "", 400, "not a picture"),
        (saved(noise(64))[:5000], "gm", "", 400, "cut short"),
        (b"", "gm", "", 400, "empty"),
        (saved(flag()), "gm", "?for=fun", 400, "portrait"),
        (universal_vtt(4, 4), "player", "", 400, "not a picture"),
        (saved(flag()), "spectator", "", 403, "Only the GM and players"),
        (saved(flag()), referee, "", 403, "Only the GM and players"),
        (saved(flag()), "wrong", "", 403, "link"),
    ]:
        got, text = post_picture(fight, content, token, query)
        assert (got, cause in text, text.count("\n")) == (status, True, 1), text


@pytest.mark.parametrize(
    ("link", "most"), [("gm", limits.MAP_UPLOAD_BYTES), ("player", limits.PORTRAIT_UPLOAD_BYTES)]
)
def test_a_file_that_is_too_large_is_refused_before_it_is_sent(fight, link, most):
    bearer = f"Authorization: Bearer {fight.tokens[link]}"
    response = exchange(
        fight.server, head(f"POST /f/{fight.id}/images", bearer, f"Content-Length: {most + 1}")
    )
    assert (response.status, response.text) == (413, f"A file may be {most // limits.MIB} MB at most.\n")


def test_a_command_cannot_name_a_picture_that_its_fight_lacks(fight, server, create_fight):
    gm, elsewhere = fight.join("gm"), upload(create_fight(server))["image"]
    start_skirmish(gm)
    imp = {"name": "Imp", "side": "foes", "hp": 1, "weight": 9}
    for image, code in (
        (UNKNOWN, "not_found"),
        (elsewhere, "not_found"),
        ("orc.png", "invalid"),
        (7, "invalid"),
    ):
        for command in (
            {"do": "map", "image": image},
            {"do": "edit", "actor": "orc", "set": {"image": image}},
            {"do": "add", "combatants": [imp | {"image": image}]},
        ):
            assert gm.refusal("command", command=command) == code
        made = gm.ask("create", key=server.host_key, rules="hex", combatants=[imp | {"image": image}])
        assert made["code"] == code


def test_a_universal_vtt_file_is_one_step_that_undo_takes_back(fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    before = gm.view
    walls = [[(4, 0), (4, 2)], [(4, 3), (4, 6)]]
    made = upload(fight, universal_vtt(8, 6, walls, [((4, 2), (4, 3), True)]))
    gm.must("command", command=made["command"])
    board = gm.view["board"]
    assert (board["columns"], board["rows"], gm.view["map"]["width"]) == (9, 6, 8)
    assert board["walls"] and list(board["terrain"].values()) == [{"kind": "door", "open": False}]
    gm.do("undo")
    assert gm.view == before


def test_a_fork_and_the_next_fight_get_their_own_copies_of_what_they_show(fight, server, create_fight):
    gm = fight.join("gm")
    start_skirmish(gm)
    map, face, unused = (upload(fight)["image"] for _ in range(3))
    gm.do("map", image=map)
    gm.do("edit", actor="ada", set={"image": face})
    fork, survivors = gm.must("fork")["fight"], gm.must("survivors")
    assert face not in survivors["csv"]
    created, added = (
        create_fight(server, rules="hex", combatants=survivors["combatants"]),
        create_fight(server),
    )
    added.join("gm").do("add", combatants=survivors["combatants"])
    content = picture_in(server, fight.id, face)

    gm.must("delete")
    assert picture_in(server, fight.id, face) is None
    assert [bool(picture_in(server, fork, id)) for id in (map, face, unused)] == [True, True, False]
    for each in (created, added):
        assert each.join("spectator").view["combatants"]["ada"]["image"] == face
        assert picture_in(server, each.id, face) == content
    too_late = create_fight(server, rules="hex", combatants=survivors["combatants"])
    assert "image" not in too_late.join("gm").view["combatants"]["ada"]

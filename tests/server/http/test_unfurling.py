"""What a chat's crawler gets of a pasted link."""

import re
from io import BytesIO

import pytest
from PIL import Image

from tests.support.campaign import HostedCampaign
from tests.support.embedded import whole_server
from tests.support.raw_client import fetch


def card(server, path, **headers):
    status, _, page = fetch(server, path, **headers)
    assert status == 200
    return dict(
        re.findall(r'<meta (?:property|name)="((?:og|twitter):[^"]+)" content="([^"]*)">', page.decode())
    )


@pytest.mark.parametrize("path", ["/", "/f/anything", "/c/anything"])
def test_a_link_has_a_title_and_a_picture_of_the_size_that_it_states(server, path):
    tags = card(server, path)

    assert "Overbear" in tags["og:title"]
    assert tags["twitter:card"] == "summary_large_image"
    status, headers, picture = fetch(server, tags["og:image"].removeprefix(server.url))
    assert (status, headers["Content-Type"]) == (200, "image/png")
    assert Image.open(BytesIO(picture)).size == (int(tags["og:image:width"]), int(tags["og:image:height"]))


def test_the_page_is_the_same_whether_its_id_exists_or_not(server, fight):
    with HostedCampaign(server) as campaign:
        for kind, id in (("f", fight.id), ("c", campaign.id)):
            real, imagined = (fetch(server, f"/{kind}/{each}") for each in (id, "nothing"))
            assert (real[0], real[1]["ETag"], real[2]) == (imagined[0], imagined[1]["ETag"], imagined[2])


def test_the_pictures_address_is_the_one_that_the_visitor_can_reach(server):
    proxied = {"Host": "games.example", "X_Forwarded_For": "192.0.2.1", "X_Forwarded_Proto": "https"}
    assert card(server, "/f/x", **proxied)["og:image"] == "https://games.example/static/card.png"
    assert card(server, "/f/x", Host='"><b>')["og:image"] == f"{server.url}/static/card.png"
    with whole_server(public_url="https://games.example/table") as under_a_path:
        assert card(under_a_path, "/f/x")["og:image"] == "https://games.example/table/static/card.png"

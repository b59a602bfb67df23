"""The page as a witness of the dice, and its memory of what its server said."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from playwright.async_api import expect

from overbear_clients import download, join
from tests.clients.web.audit.test_page import ROLL, check_the_dice, part
from tests.support.browser import INSECURE_HOST
from tests.support.pages import OFFER_THE_PARTY, START, TablePage, arrange, command, open_table
from tests.support.sample_fight import audited


class Meddler:
    """Stands for a changed server: `to_page` and `to_server` may alter a message, or drop it."""

    def __init__(self):
        self.to_page = self.to_server = lambda message: message
        self.sent = []

    async def open_table(self, chromium, link, name=None):
        table = TablePage(await chromium.open())
        await table.page.route_web_socket(re.compile("/ws$"), self._connect)
        await table.page.goto(str(link))
        await table.enter(name)
        return table

    def _connect(self, browser):
        self.socket, server = browser, browser.connect_to_server()

        def up(frame):
            self.sent.append(message := json.loads(frame))
            return (message := self.to_server(message)) and server.send(json.dumps(message))

        browser.on_message(up)
        server.on_message(
            lambda frame: (m := self.to_page(json.loads(frame))) and browser.send(json.dumps(m))
        )


async def last_roll(link):
    return audited(await download(link)).rolls[-1]


async def test_a_player_and_the_gm_witness_on_plain_http_also_after_a_reconnect(server, chromium):
    links, meddler = await arrange(server, OFFER_THE_PARTY, START), Meddler()
    plain = f"http://{INSECURE_HOST}:{server.port}"
    gm = await open_table(chromium, replace(links.gm, base=plain))
    ann = await meddler.open_table(chromium, replace(links.player, base=plain), "Ann")
    for words in ("first", "again"):
        await ann.say(f"/r d20 {words}")
        await expect(gm.log).to_contain_text(words)
        roll = await last_roll(links.gm)
        assert {*roll.witnesses, *roll.unheard} == {"Ann", "GM"}
        await meddler.socket.close(code=4999)
        await command(links.gm, {"do": "say", "text": f"After the {words} roll"})
        await expect(ann.log).to_contain_text(f"After the {words} roll")

    assert len({each["answer"] for each in meddler.sent if "answer" in each}) == 2
    assert len({each["device"] for each in meddler.sent if each["type"] == "join"}) == 1
    await expect(ann.banners).to_be_empty()
    await expect(ann.log).not_to_contain_text("new device")


async def test_it_answers_only_for_the_next_commit_and_never_gives_one_secret_for_two_digests(
    server, chromium
):
    links, meddler = await arrange(server), Meddler()
    gm = await meddler.open_table(chromium, links.gm)
    meddler.to_server = lambda message: message["type"] != "witness" and message

    async def ask(seq, digest):
        pledge = [each["pledge"] for each in meddler.sent if "pledge" in each][-1]
        meddler.socket.send(
            json.dumps({"type": "witness", "seq": seq, "digest": digest, "pledges": [pledge]})
        )
        await gm.page.evaluate("new Promise(requestAnimationFrame)")

    await ask(2, "too late")
    await ask(4, "early")
    assert not any("answer" in each for each in meddler.sent)
    await command(links.gm, {"do": "say", "text": "The third commit."})
    await expect(gm.log).to_contain_text("The third commit.")
    await ask(4, "early")
    await ask(4, "another")
    await gm.say("The fourth.")
    await expect(gm.banners).to_contain_text("made another move in its place")

    late, early, repeated, another = (each for each in meddler.sent if each["type"] == "witness")
    assert "answer" not in late and early["answer"] == repeated["answer"] != another["answer"]


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"digest": "0" * 64}, "made another move in its place"),
        ({"witnesses": []}, "left this browser's answer out"),
    ],
)
async def test_a_cheat_on_its_answer_is_a_banner_for_good(server, chromium, change, warning):
    links, meddler = await arrange(server), Meddler()
    ann = await meddler.open_table(chromium, links.player, "Ann")
    meddler.to_page = lambda m: m | {"witnessed": m["witnessed"] | change} if m.get("witnessed") else m
    await command(links.gm, ROLL)
    await expect(ann.banners).to_contain_text(warning)
    await ann.press("Dismiss")
    await ann.page.reload()
    await expect(ann.banners).to_contain_text(warning)
    assert await ann.accessibility_faults() == []


async def test_an_unheard_answer_is_only_a_remark_also_when_the_page_missed_the_roll(server, chromium):
    links, meddler = await arrange(server), Meddler()
    ann = await meddler.open_table(chromium, links.player, "Ann")
    meddler.to_server = lambda message: "answer" not in message and message
    meddler.to_page = lambda message: message["type"] != "update" and message
    await command(links.gm, ROLL)
    await ann.page.reload()
    await expect(ann.log).to_contain_text("GM rolls")
    await expect(part(await check_the_dice(ann), "Worth a look")).to_contain_text("without your answer")
    await expect(ann.banners).to_be_empty()


@pytest.mark.parametrize("is_away", [False, True])
async def test_a_restore_shows_and_fails_the_audit_after_any_reload_though_the_server_denies_it(
    serve, chromium, tmp_path, is_away
):
    server, meddler = serve(), Meddler()
    links = await arrange(server)
    server.stop()
    shutil.copytree(server.data_dir, tmp_path / "earlier")
    server.start()
    gm = await meddler.open_table(chromium, links.gm)
    await gm.say("Lost words.")
    await expect(gm.log).to_contain_text("Lost words.")
    address = gm.page.url

    # The server hears no receipt, and no join at all until its other history is the longer.
    meddler.to_server = lambda message: message["type"] != "join" and message
    if is_away:
        await gm.page.goto("about:blank")
    server.stop()
    shutil.rmtree(server.data_dir)
    shutil.copytree(tmp_path / "earlier", server.data_dir)
    server.start()
    await command(links.gm, ROLL, ROLL)
    meddler.to_server = lambda message: {key: value for key, value in message.items() if key != "receipt"}
    await (gm.page.goto(address) if is_away else meddler.socket.close(code=4999))

    for _ in range(2):
        await expect(gm.banners).to_contain_text("history has changed")
        await expect(gm.log).to_contain_text("GM rolls")
        await expect(gm.log).not_to_contain_text("Lost words.")
        await gm.page.reload()
    findings = part(await check_the_dice(gm), "Findings")
    await expect(findings).to_contain_text("Commit 3 is not the one on the receipt")
    await expect(findings).to_contain_text("It has a receipt for commit 3, taken on")


async def test_a_player_is_shown_another_device_in_his_seat_until_he_has_seen_it(server, chromium):
    links = await arrange(server)
    ann = await open_table(chromium, links.player, "Ann")
    bo = await open_table(chromium, links.player, "Bo")
    address = ann.page.url
    await ann.page.goto("about:blank")
    async with join(links.gm) as gm:
        spare = (await gm.request("links"))["seats"]["p1"]
    stranger = await open_table(chromium, replace(links.gm, token=spare))

    for _ in range(2):
        await ann.page.goto(address)
        await expect(ann.banners).to_contain_text("Your seat was opened on a new device")
    for other in (bo, stranger):
        await expect(other.log).to_contain_text("Ann's seat is opened on a new device")
        await expect(other.banners).to_be_empty()
    await ann.press("I have seen this")
    await ann.page.reload()
    await expect(ann.log).to_contain_text("new device")
    await expect(ann.banners).to_be_empty()

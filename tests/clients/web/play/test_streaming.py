"""A fight fit to stream: sides with links and colours, a commentator, the overlay, and a result kept back."""

import re
from dataclasses import replace

from playwright.async_api import expect

from overbear_clients import download, join
from tests.support.pages import START, TablePage, arrange, command, open_table

DRAY_FALLS = {"do": "damage", "actor": "dray", "amount": 99}
NEXT_SIDE = {"do": "end_turn"}

_WORST_CONTRAST = """() => {
    const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
    const luminance = (hex) => {
        const digits = hex.length === 4 ? hex.replace(/\\w/g, "$&$&") : hex;
        const [r, g, b] = [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16) / 255)
            .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ratios = [...Array(10).keys()].flatMap((side) => ["--paper", "--panel", "--ground", "--on-side"]
        .map((ground) => luminance(token(`--side-${side}`)) / luminance(token(ground))));
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""
_KEEP_EVERY_WORD = """{
    window.everSaid = new Set();
    const words = () => document.title + document.getElementById("page")?.textContent;
    new MutationObserver(() => window.everSaid.add(words()))
        .observe(document, { childList: true, subtree: true, characterData: true });
}"""


async def link_in(table, label):
    return await table.dialog.get_by_label(label, exact=True).input_value()


async def test_players_face_players_before_a_commentator_and_an_overlay(server, chromium):
    links = await arrange(server, START)
    gm = await open_table(chromium, links.gm)
    await gm.choose("Players against players")
    await gm.press("Make the links")
    ann, bo = [
        await open_table(chromium, await link_in(gm, f"The link of {side}"), name)
        for side, name in (("party", "Ann"), ("foes", "Bo"))
    ]
    await expect(gm.dialog.get_by_label("The side of Bo")).to_have_value("foes")
    assert await gm.accessibility_faults() == []
    await gm.press("Close")
    await expect(ann.page.locator(".claims")).to_have_text(re.compile("Play Caitlyn$"))
    await ann.press("Play Caitlyn")
    await bo.press("Play Dray")
    await ann.say("Push him off", to="My side")
    await bo.say("/side Hold fast")
    await expect(gm.log).to_contain_text("Ann, to party: Push him off")
    await expect(bo.log).to_contain_text("Bo, to foes: Hold fast")

    await gm.choose("Colours of the sides")
    await gm.dialog.get_by_role("group", name="party").get_by_label("Red").check()
    await expect(gm.dialog.get_by_role("group", name="foes").get_by_label("Blue")).to_be_checked()
    await gm.dialog.get_by_role("group", name="foes").get_by_label("Pink").check()
    assert await gm.accessibility_faults() == []
    await gm.press("Save")
    await expect(ann.token("dray").locator(".token")).to_have_class(re.compile("side-7"))
    for scheme in ("dark", "light"):
        await gm.page.emulate_media(color_scheme=scheme)
        assert await gm.page.evaluate(_WORST_CONTRAST) >= 4.5

    await gm.choose("Link for a commentator")
    voice = await open_table(chromium, await link_in(gm, "The commentator's link"))
    await gm.press("Close")
    overlay = await chromium.open(str(links.spectator).replace("#", "?overlay&chat#"))
    shared = await open_table(chromium, str(links.spectator).replace("#", "?shared#"))
    await voice.page.get_by_label("Chat").fill("Dray is in trouble")
    await voice.press("Send")
    await expect(overlay.locator(".chat-on-air")).to_have_text("Commentator: Dray is in trouble")
    await expect(overlay.locator(".side-plate p")).to_have_text(["Ann", "Bo"])

    await gm.choose("Finish the fight")
    await gm.dialog.get_by_label("Result").select_option(index=5)
    await gm.press("Finish")
    await expect(overlay.get_by_role("region", name="Turn")).to_contain_text("party won by forfeit")
    for table, unheard in (
        (ann, "Hold fast|trouble"),
        (bo, "Push him|trouble"),
        (shared, "Push|Hold|trouble"),
    ):
        await expect(table.log).to_contain_text("The GM declares a forfeit by foes")
        await expect(table.log).not_to_contain_text(re.compile(unheard))
    await ann.page.reload()
    await expect(ann.turn).to_contain_text("won by forfeit")


async def test_a_finished_fight_opens_at_its_start_and_gives_nothing_away(server, chromium, tmp_path):
    links = await arrange(server, START, NEXT_SIDE, NEXT_SIDE, DRAY_FALLS, {"do": "finish"})
    (file := tmp_path / "fight.html").write_bytes(await download(links.spectator, "html"))
    for address, onward in ((file.as_uri(), "Play the fight"), (str(links.spectator), "Skip to the result")):
        table = TablePage(await chromium.open())
        await table.page.add_init_script(_KEEP_EVERY_WORD)
        await table.page.goto(address)
        await expect(table.button("Play the fight")).to_be_visible()
        await expect(table.turn).to_contain_text("Round 1")
        said = " ".join(await table.page.evaluate("[...window.everSaid]"))
        assert re.findall(r"\bwon\b|Victory|is over|is down|dead|Round 2|[Ff]inished", said) == []
        await expect(table.page.locator(".replay-marks text")).to_have_text(["1"])
        assert await table.accessibility_faults() == []
        await table.page.get_by_label("Speed").select_option("8")
        await table.press(onward)
        await expect(table.turn).to_contain_text("party won")
        await expect(table.page.locator(".replay-marks text")).to_have_text(["1", "2"])
        await expect(table.button("Play the fight")).to_be_hidden()

    await table.page.goto("about:blank")
    await table.page.goto(str(links.spectator))
    await expect(table.turn).to_contain_text("party won")
    linked = await open_table(chromium, str(links.spectator).replace("#", "?at=5#"))
    await expect(linked.turn).to_contain_text("Round 2")
    await expect(linked.button("Play the fight")).to_be_hidden()
    await linked.open_menu()
    await expect(linked.button("Report, which tells the result")).to_be_visible()


async def test_an_overlay_plays_a_replay_by_its_address_alone(server, chromium):
    links = await arrange(server, START, NEXT_SIDE, NEXT_SIDE, DRAY_FALLS, {"do": "finish"})
    await command(links.gm, {"do": "colours", "colours": {"foes": "lime"}})
    async with join(links.gm) as gm:
        token = (await gm.request("links", commentator=True))["tokens"]["commentator"]
    voice = await open_table(chromium, replace(links.gm, token=token))
    await voice.choose("Link for a stream overlay")
    await voice.dialog.get_by_label("Play the fight back").check()
    await voice.dialog.get_by_label("Speed").select_option("2")
    address = str(links.spectator).replace("#", "?overlay&replay&speed=2#")
    await expect(voice.dialog.get_by_role("textbox")).to_have_value(address)

    overlay = await open_table(chromium, address)
    foes = overlay.page.locator(".side-card.side-8")
    await expect(overlay.turn).to_contain_text("Round 1 · Replay")
    await expect(foes).to_contain_text("unhurt")
    await expect(overlay.turn).to_contain_text("party won")
    await expect(foes.locator(".side-count")).to_have_text("0/1")
    assert "at=" not in overlay.page.url.replace("seat=", "")

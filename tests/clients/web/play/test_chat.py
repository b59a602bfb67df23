"""Nothing that is meant for one, or meant as a command, goes to everyone."""

import asyncio

from playwright.async_api import expect

from overbear_clients import join
from tests.support.chat_lines import NAMES, ROLLS, WHISPERS
from tests.support.pages import START, arrange, command, open_table
from tests.support.programs import PATIENCE_SECONDS


async def test_commands_work_as_in_the_terminal_and_a_whisper_never_goes_to_all(server, chromium):
    links = await arrange(server, START)
    for name in list(NAMES.values())[1:]:
        async with join(links.player, name):
            pass
    gm = await open_table(chromium, links.gm)
    box, listener = gm.page.get_by_label("Chat", exact=True), gm.page.get_by_label("Speak to")

    async def is_refused(line: str, reason: str) -> None:
        await box.fill(line)
        await box.press("Enter")
        await expect(gm.toast).to_contain_text(reason)
        await expect(box).to_have_value(line)

    async with join(links.gm) as table, asyncio.timeout(PATIENCE_SECONDS):
        updates = table.updates()
        for words, meant in WHISPERS.items():
            if meant is None:
                await is_refused(f"/w {words}", "")
                continue
            await gm.say(f"/whisper {words}")
            [said] = (await anext(updates)).events
            assert (said["to"].removeprefix("the "), said["said"]) == (NAMES[meant[0]], meant[1])
        await is_refused("/tell Jo run", "There is no command")
        for line, (_, secret) in ROLLS.items():
            await gm.say(line)
            [rolled] = (await anext(updates)).events
            assert (rolled["type"], rolled.get("secret", False)) == ("Rolled", secret)
    await gm.say("/help")
    await expect(gm.dialog).to_contain_text("/w Jo hello")
    await gm.press("Close")

    await listener.select_option(label="Jo Marsh")
    await box.fill("The ford is mined")
    await gm.page.reload()
    await expect(listener).to_have_value("p2")
    await expect(box).to_have_value("The ford is mined")
    await command(links.gm, {"do": "unseat", "seat": "p2"})
    await gm.page.reload()
    await is_refused("The ford is mined", "has left the table")
    await listener.select_option(label="All")
    await is_refused("/w Jo Marsh the ford is mined", "has left the table")

    await gm.say("Onward")
    await expect(gm.log).to_contain_text("Onward")
    await expect(gm.log).not_to_contain_text("mined")

"""The start page's list of fights."""

import json
import re

import pytest
from playwright.async_api import WebSocketRoute, expect

from overbear_clients import Refused, create
from tests.support.pages import TablePage, arrange, stored_view
from tests.support.saga import LURKER, exported, finished_saga


async def import_file(host: TablePage, content: bytes) -> None:
    file = {"name": "fight.jsonl", "mimeType": "text/plain", "buffer": content}
    await host.dialog.get_by_label("The GM's export").set_input_files(file)
    await host.press("Import it")


async def test_the_start_page_asks_for_the_host_key_and_then_lists_past_fights(serve, chromium):
    server = serve()
    await arrange(server)
    host = TablePage(await chromium.open(server.url))

    await host.page.get_by_label("Host key").fill("a guess")
    await host.press("Unlock")
    await expect(host.page.locator("form .problem")).to_contain_text("key")
    await host.page.goto(server.host_link)
    fight = host.page.get_by_role("link", name="At the ford")
    await expect(fight).to_be_visible()
    assert "#" not in host.page.url + await fight.get_attribute("href")

    await fight.click()
    await expect(host.button("Start the fight")).to_be_visible()


async def test_the_host_deletes_one_fight_after_being_asked(serve, chromium):
    server = serve()
    doomed = await arrange(server)
    await create(server.host_link, "hex", name="The mill")
    host = TablePage(await chromium.open(server.host_link))

    await host.press("Delete: The mill", "Cancel", "Delete: At the ford", "Delete it")

    await expect(host.page.locator(".fights b")).to_have_text(["The mill"])
    with pytest.raises(Refused) as refusal:
        await stored_view(doomed.gm)
    assert refusal.value.code == "not_found"


async def test_the_host_imports_a_gms_export_of_several_pieces_and_no_other_file(serve, chromium):
    host = TablePage(await chromium.open(serve().host_link))
    await host.press("Import a fight")

    await import_file(host, exported(finished_saga(), "jsonl", None))
    await expect(host.dialog).to_contain_text("Only the GM's holds the whole fight")
    await import_file(host, b"")
    await expect(host.dialog).to_contain_text("That file is empty")
    padded = exported(finished_saga(), "jsonl").replace(b"\n", b"\n" + b" " * 600_000 + b"\n", 2)
    await import_file(host, padded)

    await expect(host.listed(LURKER)).to_be_visible()
    await expect(host.button("Invite")).to_be_visible()


async def test_an_import_that_loses_its_connection_says_so_and_can_be_tried_again(serve, chromium):
    cuts = ["import"]

    def connect(browser: WebSocketRoute) -> None:
        server = browser.connect_to_server()

        async def carry(frame: str) -> None:
            if json.loads(frame)["type"] in cuts:
                cuts.clear()
                await browser.close(code=4999)
            else:
                server.send(frame)

        browser.on_message(carry)

    host = TablePage(await chromium.open())
    await host.page.route_web_socket(re.compile("/ws$"), connect)
    await host.page.goto(serve().host_link)
    await host.press("Import a fight")

    await import_file(host, exported(finished_saga(), "html"))
    await expect(host.dialog).to_contain_text("The connection was lost part-way")
    await host.press("Import it")

    await expect(host.listed(LURKER)).to_be_visible()

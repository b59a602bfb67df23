"""The start page's list of fights."""

import asyncio
import json
import re

import pytest
from playwright.async_api import WebSocketRoute, expect

from overbear_clients import Refused, create
from tests.support.browser import Chromium
from tests.support.pages import TablePage, arrange, open_table, stored_view
from tests.support.sample_fight import LURKER, exported, finished_fight
from tests.support.serving import Server

LOST = "The connection was lost part-way"


class Interceptor:
    """Stands between the page and its server, and holds back the first answer to one type of request."""

    def __init__(self, held_type: str) -> None:
        self.sent: list[str] = []
        self._held_type = held_type
        self._held: asyncio.Future[tuple[WebSocketRoute, str]] = asyncio.Future()

    async def open(self, chromium: Chromium, server: Server) -> TablePage:
        host = TablePage(await chromium.open())
        await host.page.route_web_socket(re.compile("/ws$"), self._connect)
        await host.page.goto(server.host_link)
        return host

    async def answered(self) -> tuple[WebSocketRoute, str]:
        return await asyncio.wait_for(self._held, 30)

    async def deliver(self) -> None:
        browser, answer = await self.answered()
        browser.send(answer)

    async def hang_up(self) -> None:
        browser, _ = await self.answered()
        await browser.close(code=4999)

    def _connect(self, browser: WebSocketRoute) -> None:
        server = browser.connect_to_server()
        types: dict[str, str] = {}

        def ask(frame: str) -> None:
            request = json.loads(frame)
            types[request["id"]] = request["type"]
            self.sent.append(request["type"])
            server.send(frame)

        def answer(frame: str) -> None:
            if types.get(json.loads(frame).get("id")) == self._held_type and not self._held.done():
                self._held.set_result((browser, frame))
            else:
                browser.send(frame)

        browser.on_message(ask)
        server.on_message(answer)


def in_several_pieces() -> bytes:
    return exported(finished_fight(), "jsonl").replace(b"\n", b"\n" + b" " * 600_000 + b"\n", 2)


async def expect_fights(chromium: Chromium, server: Server, count: int) -> None:
    page = await chromium.open(server.host_link)
    await expect(page.get_by_text("Import and more")).to_be_visible()
    assert await page.locator(".fights li").count() == count


async def import_file(host: TablePage, content: bytes) -> None:
    file = {"name": "fight.jsonl", "mimeType": "text/plain", "buffer": content}
    await host.dialog.get_by_label("The GM's export").set_input_files(file)
    await host.press("Import it")


async def test_the_start_page_asks_for_the_host_key_and_then_lists_past_fights(serve, chromium):
    server = serve()
    links = await arrange(server)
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

    await host.page.goto(str(links.gm))
    await expect(host.button("Start the fight")).to_be_visible()
    await host.page.goto(server.url)
    await host.unfold("Import and more")
    await host.press("Forget the host key", "Forget it")
    await expect(host.page.get_by_label("Host key", exact=True)).to_be_visible()
    remembered = await host.page.evaluate("JSON.stringify(localStorage)")
    assert [secret for secret in (server.host_key, links.gm.token) if secret in remembered] == []


async def test_a_long_list_can_be_searched_and_paged(serve, chromium):
    server = serve("--rate-limit", "0")
    await create(server.host_link, "hex", name="The old mill")
    host = TablePage(await chromium.open(server.host_link))
    search, rows = host.page.get_by_label("Find a fight by name"), host.page.locator(".fights li:visible")
    await expect(rows).to_have_count(1)
    await expect(search).to_have_count(0)

    for number in range(60):
        await create(server.host_link, "hex", name=f"Bout {number}")
    await host.page.reload()
    await search.press_sequentially("MILL")
    await expect(rows).to_have_text([re.compile("The old mill")])
    await search.press_sequentially("s")
    await expect(host.page.get_by_text("No fight has that in its name.")).to_be_visible()
    await expect(search).to_be_focused()
    await search.fill("bout")
    await expect(rows).to_have_count(50)
    await host.press("Show older ones")
    await expect(rows).to_have_count(60)
    await search.fill("")
    await expect(rows).to_have_count(8)


async def test_the_host_deletes_one_fight_after_being_asked_and_can_bring_it_back(serve, chromium):
    server = serve()
    doomed = await arrange(server)
    await create(server.host_link, "hex", name="The mill")
    host = TablePage(await chromium.open(server.host_link))

    await host.press("Delete: The mill", "Cancel", "Delete: At the ford", "Delete it")

    await expect(host.page.locator(".fights a b")).to_have_text(["The mill"])
    with pytest.raises(Refused) as refusal:
        await stored_view(doomed.gm)
    assert refusal.value.code == "not_found"

    await host.press("Bring back: At the ford", "Delete: The mill", "Delete it")
    await expect(host.page.locator(".fights a b")).to_have_text(["At the ford"])
    assert (await stored_view(doomed.gm))["name"] == "At the ford"
    await host.press("Erase now: The mill", "Erase it")
    await expect(host.page.locator(".fights b")).to_have_text(["At the ford"])


async def test_the_host_imports_a_gms_export_of_several_pieces_and_no_other_file(serve, chromium):
    host = TablePage(await chromium.open(serve().host_link))
    await host.unfold("Import and more")
    await host.press("Import a fight")

    await import_file(host, exported(finished_fight(), "jsonl", None))
    await expect(host.dialog).to_contain_text("Only the GM's holds the whole fight")
    await import_file(host, b"")
    await expect(host.dialog).to_contain_text("That file is empty")
    await import_file(host, in_several_pieces())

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
    await host.unfold("Import and more")
    await host.press("Import a fight")

    await import_file(host, exported(finished_fight(), "html"))
    await expect(host.dialog).to_contain_text(LOST)
    await host.press("Import it")

    await expect(host.listed(LURKER)).to_be_visible()


async def test_an_import_whose_ok_is_lost_ends_in_one_fight_when_it_is_tried_again(serve, chromium):
    server, interceptor = serve(), Interceptor("import")
    host = await interceptor.open(chromium, server)
    await host.unfold("Import and more")
    await host.press("Import a fight")

    await import_file(host, in_several_pieces())
    await interceptor.hang_up()
    await expect(host.dialog).to_contain_text(LOST)
    await host.press("Import it")

    await expect(host.listed(LURKER)).to_be_visible()
    await expect_fights(chromium, server, 1)


@pytest.mark.parametrize(("second", "fights"), [("fight.html", 1), ("fight.jsonl", 2)])
async def test_a_file_chosen_afresh_is_a_retry_if_it_is_the_same(serve, chromium, tmp_path, second, fights):
    for format in ("html", "jsonl"):
        (tmp_path / f"fight.{format}").write_bytes(exported(finished_fight(), format))
    server, interceptor = serve(), Interceptor("import")
    host = await interceptor.open(chromium, server)

    async def send(name: str) -> None:
        await host.unfold("Import and more")
        await host.press("Import a fight")
        await host.dialog.get_by_label("The GM's export").set_input_files(tmp_path / name)
        await host.press("Import it")

    await send("fight.html")
    await interceptor.hang_up()
    await expect(host.dialog).to_contain_text(LOST)
    await host.press("Cancel")
    await send(second)

    await expect(host.listed(LURKER)).to_be_visible()
    await expect_fights(chromium, server, fights)


async def test_cancel_while_the_file_is_being_sent_sends_no_more_and_makes_no_fight(serve, chromium):
    server, interceptor = serve(), Interceptor("upload")
    host = await interceptor.open(chromium, server)
    await host.unfold("Import and more")
    await host.press("Import a fight")
    await import_file(host, in_several_pieces())
    await interceptor.answered()

    await host.press("Cancel")
    await expect(host.page.locator("dialog")).to_have_count(0)
    await interceptor.deliver()

    await expect_fights(chromium, server, 0)
    await host.unfold("Import and more")
    await host.press("Import a fight")
    await import_file(host, exported(finished_fight(), "jsonl"))
    await expect(host.listed(LURKER)).to_be_visible()
    assert [type for type in interceptor.sent if type in ("upload", "import")] == [
        "upload",
        "upload",
        "import",
    ]


async def test_cancel_once_the_server_has_the_whole_file_stays_on_the_page_and_lists_it(serve, chromium):
    interceptor = Interceptor("import")
    host = await interceptor.open(chromium, serve())
    await host.unfold("Import and more")
    await host.press("Import a fight")
    await import_file(host, exported(finished_fight(), "jsonl"))
    await interceptor.answered()

    await host.press("Cancel")
    await expect(host.page.locator("dialog")).to_have_count(0)
    await interceptor.deliver()

    await expect(host.toast).to_contain_text("too late to cancel")
    await expect(host.page.locator(".fights li")).to_have_count(1)


async def test_a_gm_with_no_host_key_is_asked_until_he_keeps_a_link_that_works_elsewhere(serve, chromium):
    gm = TablePage(await chromium.open(serve("--public").url))
    await gm.press("Create the fight")
    await gm.enter()
    await gm.page.reload()

    await gm.press("Show my link")
    elsewhere = await open_table(chromium, (await gm.download("Save it as a file")).strip())
    await gm.press("I have kept it")

    await expect(elsewhere.button("Invite")).to_be_visible()
    for table in (gm, elsewhere):
        await expect(table.desk).not_to_contain_text("Keep your link")

"""The table in a browser, used as a person would: by what it shows and what it calls things."""

import re
from base64 import b64encode
from typing import Any

from playwright.async_api import Locator, Page, expect

from overbear_clients import Link, Links, create, join
from tests.support.browser import Chromium, accessibility_faults
from tests.support.example import CAITLYN, DRAY
from tests.support.serving import Server

NARROW_PHONE: dict[str, Any] = {"phone": True, "viewport": {"width": 360, "height": 740}}
START = {"do": "start", "order": ["party", "foes"]}
OFFER_THE_PARTY = {"do": "offer", "side": "party"}
OPEN_SHEETS = {"do": "configure", "open_sheets": True}
PLAYER_DICE = {"do": "configure", "player_dice": True}

# Only a failing test waits this long, and a busy machine must not make one.
expect.set_options(timeout=30_000)

_PICTURE = """(tokens) => Object.fromEntries(tokens.map((token) => [token.dataset.combatant, {
    place: token.getAttribute("transform"),
    words: token.querySelector("title").textContent,
    ring: token.querySelector(".token-health").getAttribute("stroke-dasharray"),
    badges: [...token.querySelectorAll("[data-badge]")].map((badge) => badge.dataset.badge),
}]))"""
_TRANSFER = """(files) => {
    const transfer = new DataTransfer();
    for (const [name, content, type] of files) {
        const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
        transfer.items.add(new File([bytes], name, { type }));
    }
    return transfer;
}"""


async def arrange(
    server: Server, *commands: dict[str, Any], combatants: tuple[dict[str, Any], ...] = (CAITLYN, DRAY)
) -> Links:
    """An open hex fight in which the GM has added the combatants and then given these commands."""
    links = await create(server.host_link, "hex", name="At the ford", prepared=False)
    await command(links.gm, {"do": "add", "combatants": combatants}, *commands)
    return links


async def command(link: Link, *commands: dict[str, Any]) -> None:
    async with join(link) as table:
        for each in commands:
            await table.command(each)


async def stored_view(link: Link) -> Any:
    async with join(link) as table:
        return table.view


async def open_table(
    chromium: Chromium, link: Link | str, name: str | None = None, plays: str | None = None, **options: Any
) -> "TablePage":
    """Opens a link on a device of its own. A player gives his name, and may pick a combatant."""
    table = TablePage(await chromium.open(str(link), **options))
    await table.enter(name)
    if plays:
        await table.press(f"Play {plays}")
        await expect(table.listed(plays)).to_contain_text("You")
    return table


class TablePage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.turn = page.get_by_role("region", name="Turn")
        self.desk = page.get_by_role("region", name="Actions")
        self.log = page.get_by_role("region", name="Log")
        self.dialog = page.get_by_role("dialog").last
        self.main_action = page.locator(".main-action")
        self.outcome = page.get_by_role("status", name="What would follow")
        self.banners = page.locator(".banners")
        self.toast = page.locator(".toast")

    async def enter(self, name: str | None = None) -> None:
        if name is not None:
            await self.page.get_by_label("Your name").fill(name)
            await self.press("Join the table")
        await expect(self.turn).to_be_visible()

    def button(self, name: str) -> Locator:
        """The last is the one in the topmost dialog, if there is one."""
        if name == "Undo":  # Its name goes on to say what it would undo.
            return self.page.get_by_role("button", name=re.compile("^Undo: "))
        return self.page.get_by_role("button", name=name, exact=True).last

    def token(self, id: str) -> Locator:
        return self.page.locator(f"[data-combatant='{id}']")

    def listed(self, name: str) -> Locator:
        named = self.page.locator(".combatant-line b", has_text=re.compile(f"^{re.escape(name)}$"))
        return self.page.locator(".combatant", has=named)

    async def press(self, *names: str) -> None:
        for name in names:
            await self.button(name).click()

    async def open_menu(self) -> None:
        """With every fold open."""
        await self.press("Menu")
        for fold in await self.dialog.locator("summary").all():
            await fold.click()

    async def choose(self, item: str) -> None:
        await self.open_menu()
        await self.dialog.get_by_role("button", name=item).click()

    async def unfold(self, words: str, *, wanted: bool = True) -> None:
        summary = self.page.locator("summary", has_text=words)
        if await summary.evaluate("(summary) => summary.parentElement.open") != wanted:
            await summary.click()

    async def use_own_dice(self, *, wanted: bool = True) -> None:
        await self.unfold("More options")
        await self.page.get_by_label("Use my own dice").set_checked(wanted)
        await expect(self.page.locator(".more-moves > summary .tag")).to_have_count(int(wanted))
        await self.unfold("More options", wanted=False)

    async def confirm(self, move: str) -> None:
        """Presses the main button, once it holds this move."""
        await expect(self.main_action).to_contain_text(move)
        await expect(self.main_action).to_have_attribute("aria-disabled", "false")
        await self.main_action.click()

    async def say(self, line: str, to: str = "All") -> None:
        await self.page.get_by_label("Speak to").select_option(label=to)
        await self.page.get_by_label("Chat").fill(line)
        await self.page.get_by_label("Chat").press("Enter")

    async def type_dice(self, **faces: int) -> None:
        """Answers each request for a die, as in `type_dice(d20=15, d3=2)`."""
        for die, face in faces.items():
            box = self.dialog.locator(f"input[placeholder='{die}']:placeholder-shown")
            await box.fill(str(face))
            await self.page.keyboard.press("Enter")

    async def type_faces(self, *faces: int) -> None:
        """Fills in every throw that a move asks for."""
        empty = self.dialog.locator("input:placeholder-shown")
        for face in faces:
            await empty.first.fill(str(face))
            if await empty.count() == 0:
                await self.page.keyboard.press("Enter")
        await expect(self.dialog).to_be_hidden()

    async def open_tools(self, name: str) -> None:
        await self.listed(name).click()
        if await self.page.locator(".gm-tools").get_attribute("open") is None:
            await self.desk.get_by_text("GM's tools").click()

    async def point(self, hex: str) -> tuple[float, float]:
        """Where a hex is on the screen."""
        x, y = await self.page.locator(f"[data-hex='{hex}']").evaluate(
            """(label) => {
                const inside = new DOMPoint(label.x.baseVal[0].value, label.y.baseVal[0].value + 18);
                const {x, y} = inside.matrixTransform(label.ownerSVGElement.getScreenCTM());
                return [x, y];
            }"""
        )
        return x, y

    async def tap(self, hex: str) -> None:
        """Points at a hex, with a finger where the device has a touch screen."""
        await self.page.locator(".stage").evaluate("(stage) => stage.scrollIntoView({ block: 'end' })")
        touch = await self.page.evaluate("navigator.maxTouchPoints > 0")
        await (self.page.touchscreen.tap if touch else self.page.mouse.click)(*await self.point(hex))

    async def drag_finger(self, *points: tuple[float, float]) -> None:
        screen = await self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def picture(self) -> dict[str, Any]:
        """What the board draws of each combatant."""
        return await self.page.locator("[data-combatant]").evaluate_all(_PICTURE)

    async def story(self) -> list[str]:
        return await self.log.locator(".event > p > bdi").all_inner_texts()

    async def accessibility_faults(self) -> list[str]:
        """With nothing in motion, or a caption caught half-way through fading would lack contrast."""
        await self.page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
        return await accessibility_faults(self.page)

    async def download(self, name: str) -> str:
        async with self.page.expect_download() as pending:
            await self.press(name)
        return (await (await pending.value).path()).read_text(encoding="utf-8-sig")

    async def drop(self, target: Locator, files: dict[str, bytes], type: str = "") -> None:
        """Drops files, by name, as from the desktop."""
        transfer = await self.page.evaluate_handle(
            _TRANSFER, [[name, b64encode(content).decode(), type] for name, content in files.items()]
        )
        for event in ("dragover", "drop"):
            await target.dispatch_event(event, {"dataTransfer": transfer})

    async def pick_file(self, name: str, content: bytes, *presses: str) -> None:
        """Answers the picker that the last of these buttons opens."""
        async with self.page.expect_file_chooser() as picker:
            await self.press(*presses)
        await (await picker.value).set_files({"name": name, "mimeType": "", "buffer": content})

"""A campaign while no fight is under way: the party on the screen, and the few things to do meanwhile."""

import asyncio
from collections.abc import Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from overbear_clients import Campaign, Refused
from overbear_clients.terminal.app import first_of
from overbear_clients.terminal.chat import command_in, split_command
from overbear_clients.terminal.controller import WATCHING
from overbear_clients.terminal.lookup import InputError, find_named
from overbear_clients.terminal.screens import Screen
from overbear_clients.terminal.story import tell
from overbear_clients.terminal.text import printable

_ANYONES = "/do JSON gives any command, /wait waits for the next fight, and /quit leaves."
_HELP = {
    "gm": f"/prepare RULES NAME makes a fight, /begin NAME begins it, and /rest rests the party. {_ANYONES}",
    "player": f"/claim NAME takes a character, and /seat NAME asks for your old seat. {_ANYONES}",
}


class BetweenFights:
    def __init__(self, campaign: Campaign, screen: Screen, *, playing: bool) -> None:
        self.campaign, self.screen = campaign, screen
        self.playing = playing and campaign.role in _HELP
        self._is_reading = playing or screen.interactive
        self._updates = campaign.updates()

    def notify(self, message: str, style: str = "yellow") -> None:
        self.screen.log(Text(printable(message), style))

    async def follow_log(self) -> None:
        """A fight under way tells of seats itself, so then only its beginning is told here."""
        async for update in self._updates:
            for event in update.events:
                if self.campaign.view["current"] is None or event.get("key") or event["type"] == "CameHome":
                    self.screen.log(*tell(event))

    async def wait_for_a_fight(self, after: str | None) -> str | None:
        """Any but `after`. None if the person leaves first."""

        def has_begun(view: Mapping[str, Any]) -> bool:
            return view["current"] not in (None, after)

        async def show() -> bool:
            updates = self.campaign.updates()
            while not has_begun(self.campaign.view):
                await asyncio.sleep(0)  # The log is written before the panel that follows from it.
                self.screen.show(self._panel())
                await anext(updates)
            return True

        async def read() -> bool:
            while not has_begun(self.campaign.view):
                if (line := await self.screen.read()) is None or line.strip() == "/quit":
                    return False
                if line.strip() == "/wait":
                    await self.campaign.until(has_begun)
                elif line.strip():
                    await self._try(line.strip())
            return True

        while not has_begun(self.campaign.view):
            if not await first_of(show(), *([read()] if self._is_reading else [])):
                return None
        return str(self.campaign.view["current"])

    async def _try(self, line: str) -> None:
        try:
            await self._carry_out(*split_command(line) or ("help", ""))
        except (InputError, Refused) as error:
            self.notify(str(error), "red")

    async def _carry_out(self, verb: str, words: str) -> None:
        campaign, view = self.campaign, self.campaign.view
        if not self.playing:
            raise InputError(WATCHING)
        match campaign.role, verb:
            case "gm", "prepare":
                rules, _, name = words.partition(" ")
                await campaign.prepare(rules or None, name=name or None)
            case "gm", "begin":
                await campaign.command({"do": "begin", "fight": _find(words, view["prepared"], "fight")})
            case "gm", "rest":
                await campaign.command({"do": "rest"})
            case "player", "claim":
                await campaign.command({"do": "claim", "actor": _find(words, view["party"], "character")})
            case role, "seat":
                seat = _find(words, view["seats"], "player")
                await campaign.command({"do": "return_seat" if role == "gm" else "ask_seat", "seat": seat})
            case _, "do":
                await campaign.command(command_in(words, '{"do": "rest", "hp": 2}'))
            case _:
                self.notify(f"No fight is under way. {_HELP[campaign.role]}")

    def _panel(self) -> RenderableType:
        view = self.campaign.view
        lines = [self._line_of(each) for each in view["party"].values()] or ["The party is empty."]
        if prepared := [each["name"] for each in view.get("prepared", {}).values()]:
            lines.append(f"Prepared: {', '.join(prepared)}. /begin NAME begins one.")
        else:
            lines.append("The next fight will open here by itself." + " /help says more." * self.playing)
        title = Text.assemble((printable(view["name"]), "bold"), " · between fights")
        return Group(Rule(title, align="left", style="dim"), *(Text(printable(line)) for line in lines))

    def _line_of(self, character: Mapping[str, Any]) -> str:
        seats, seat = self.campaign.view["seats"], character["seat"]
        parts = [f"{character['name']} {character['hp']}/{character['max_hp']}", *character["conditions"]]
        parts += [effect["name"] for effect in character["effects"]]
        if seat in seats:
            parts.append("you" if seat == self.campaign.seat else seats[seat]["name"])
        elif character["offered"]:
            parts.append("free to /claim")
        return ", ".join(parts)


def _find(words: str, named: Mapping[str, Mapping[str, Any]], kind: str) -> str:
    return find_named(words, {id: each["name"] for id, each in named.items()}, kind)

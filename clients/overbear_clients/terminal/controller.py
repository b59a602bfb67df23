"""Between a table and a screen: keeps the log and the panel current, and sends the moves that are picked."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from contextlib import suppress
from typing import Any

from rich.text import Text

from overbear_clients import Campaign, Refused, Table, Update
from overbear_clients.client.table import turn_of_move
from overbear_clients.terminal.lookup import InputError
from overbear_clients.terminal.menu import Aim, MenuItem, Move, build_menu, made_with, own_actors, seat_moves
from overbear_clients.terminal.panel import Panel
from overbear_clients.terminal.screens import Screen
from overbear_clients.terminal.story import tell, without_struck_talk
from overbear_clients.terminal.text import printable

WATCHING = "You are watching, and cannot act or talk."

_THE_CAMPAIGNS = (
    *("unseat", "expel", "reissue", "ask_seat", "return_seat", "link_sides", "put_on_side"),
    *("send_in", "abandon"),
)

# Bots can move faster than anyone can look.
_SECONDS_BETWEEN_REDRAWS = 0.1
_SECONDS_UNTIL_SLOW = 2


class Controller:
    def __init__(
        self, table: Table, screen: Screen, *, playing: bool, campaign: Campaign | None = None
    ) -> None:
        self.table, self.campaign = table, campaign
        self.screen = screen
        self.playing = playing and table.seat is not None
        self.typed_dice = False
        self.actor: str | None = None
        self.centre: str | None = None
        self.moves: Sequence[Move] = ()
        self.items: Sequence[MenuItem] = ()
        self.aims: Sequence[Aim] = ()
        self.aim: Aim | None = None

        self._view = table.view
        self._updates = table.updates()
        self._logged = table.seq
        self._is_new = True
        self._out_of_sight: Sequence[str] = ()
        self._description: Mapping[str, Any] | None = None
        self._names = {"gm": "GM"}
        self._refreshing = asyncio.Lock()

    def notify(self, message: str, style: str = "yellow") -> None:
        self.screen.log(Text(printable(message), style))

    def names(self) -> Mapping[str, str]:
        """By seat. Those who have left stay, lest a whisper to Jo Marsh be read as one to Jo."""
        present = {seat: player["name"] for seat, player in self.table.view["seats"].items()}
        gone = {
            seat: name for seat, name in self._names.items() if seat == "gm" or name not in present.values()
        }
        self._names = gone | present
        return self._names

    async def description(self) -> Mapping[str, Any]:
        """Of the fight's rule set: its forms, its terrain and its conditions."""
        if self._description is None:
            described = (await self.table.request("catalogue"))["rules"]
            self._description = next(each for each in described if each["name"] == self.table.view["rules"])
        return self._description

    async def show_history(self, commits: int) -> None:
        """Write again the last few of the commits that are in the log so far."""
        last, updates = self._logged, []
        async for update in self.table.history(max(last - commits, 0)):
            if update.seq <= last:
                updates.append(update)
            if update.seq >= last:
                break
        for update in without_struck_talk(updates):
            self._log_update(update)

    async def follow_log(self) -> None:
        async for update in self._updates:
            self._log_update(update)
            if update.warning:
                self.notify(f"{update.warning} `overbear audit` on this machine will show it.", "bold red")
            self._logged = update.seq

    async def follow_view(self) -> None:
        while True:
            await self.refresh()
            await asyncio.sleep(_SECONDS_BETWEEN_REDRAWS)
            await self.table.until(lambda view: view is not self._view)

    async def refresh(self, actor: str | None = None) -> None:
        """Bring the choices and the panel up to the present, for `actor` or whoever was acting."""
        async with self._refreshing:
            await asyncio.sleep(0)  # The log is written before the panel that follows from it.
            view = self.table.view
            self.names()
            if view is not self._view or self._is_new or actor not in (None, self.actor):
                able = view["choices"] if self.playing else {}
                acting = next(
                    (id for id in (actor, self.actor, *own_actors(view, self.table.role)) if id in able), None
                )
                answer = await self._moves_of(acting)
                if (moves := answer["moves"]) != self.moves:
                    # One who is aiming goes on, lest the hex that he types next be taken for a walk.
                    aim = self.aim if acting == self.actor and answer.get("aims") == self.aims else None
                    self.items, self.aim = build_menu(made_with(aim, moves) if aim else moves, view), aim
                self.aims, self._out_of_sight = answer.get("aims", ()), answer.get("out_of_sight", ())
                self._view, self._is_new, self.actor, self.moves = view, False, acting, moves
            self.draw()

    async def _moves_of(self, actor: str | None) -> Mapping[str, Any]:
        if actor is not None:
            with suppress(Refused):  # He has just been removed, or given to another.
                return await self.table.request("moves", actor=actor)
        return {
            "moves": seat_moves(self.table.view, self.table.role, self.table.seat) if self.playing else []
        }

    def offer(self, items: Sequence[MenuItem], aim: Aim | None = None) -> None:
        self.items, self.aim = items, aim
        self.draw()

    def draw(self) -> None:
        self.screen.show(self._panel())

    def _panel(self) -> Panel:
        seat, status = self.table.seat, self.table.status
        return Panel(
            self._view,
            seat,
            status,
            self.actor,
            self.moves,
            self.items,
            self.centre,
            self.playing,
            self.aims,
            self.aim,
            self._out_of_sight,
        )

    @property
    def answered(self) -> Panel:
        """What the player saw as he began his latest line: the numbers and the turn that he meant."""
        shown = self.screen.begun_under
        return shown if isinstance(shown, Panel) else self._panel()

    async def send(self, command: Mapping[str, Any]) -> None:
        """Give a command. With typed dice, the server names each throw that it needs."""
        if not self.playing:
            raise InputError(WATCHING)
        if self.campaign and command["do"] in _THE_CAMPAIGNS:
            return await self._unless_cancelled(self.campaign.command(command))
        is_typed = self.typed_dice and command["do"] != "say"
        throws: list[list[int]] = []
        turn = turn_of_move(self.answered.view, command)
        while True:
            rolls = [face for throw in throws for face in throw] if is_typed else None
            try:
                await self._unless_cancelled(self.table.command(command, rolls=rolls, turn=turn or "any"))
                if self.aim and command.get("actor") == self.actor:
                    self.offer(build_menu(self.moves, self.table.view))
                return None
            except Refused as refusal:
                if rolls is None or refusal.sides is None:
                    raise
                if faces := await self._ask_dice(refusal.message, refusal.sides, refusal.count or 1):
                    throws.append(faces)
                elif throws:
                    throws.pop()

    async def _unless_cancelled(self, sending: Coroutine[Any, Any, int]) -> None:
        """While the answer is slow to come, a person at a terminal can take the command back."""
        command = asyncio.create_task(sending)
        tasks: list[asyncio.Task[Any]] = [command]
        try:
            if self.screen.interactive:
                tasks.append(asyncio.create_task(self._wait_for_cancel()))
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if not command.done():
                raise InputError(
                    "It will not be sent again. If it had already arrived, the log will show it."
                )
            command.result()
        finally:
            for task in tasks:
                task.cancel()

    async def _wait_for_cancel(self) -> None:
        if self.table.status == "live":
            await asyncio.sleep(_SECONDS_UNTIL_SLOW)
        self.notify("That is waiting to be sent. /cancel takes it back.")
        while (line := await self.screen.read()) is not None and line.strip() != "/cancel":
            self.notify(f"Not sent, since your last is still waiting: {line}")

    async def _ask_dice(self, request: str, sides: int, count: int) -> list[int]:
        """Some or all of a throw's faces, or none if he wants to type the last ones again."""
        prompt = f"{printable(request).removesuffix('.')} (< goes back, Enter gives up): "
        while words := (await self.screen.read(prompt) or "").replace(",", " ").split():
            if words == ["<"]:
                return []
            if not all(word.isdecimal() and len(word) < 9 and 1 <= int(word) <= sides for word in words):
                self.notify(f"A d{sides} shows 1 to {sides}.")
            elif len(words) > count:
                self.notify(f"That is {len(words)} dice, and this takes {count}.")
            else:
                return [int(word) for word in words]
        raise InputError("Nothing was done.")

    def _log_update(self, update: Update) -> None:
        if update.reset:
            self.notify(
                "The server's history has changed, so the log above may not hold. /log tells it afresh."
            )
        for event in update.events:
            self.screen.log(*tell(event))

"""Missiles, powers, terrain and the GM's tools, typed at a terminal against a real server."""

import io
from contextlib import asynccontextmanager
from dataclasses import replace

from rich.console import Console

from overbear_clients import Refused, create, join
from overbear_clients.terminal.controller import Controller
from overbear_clients.terminal.interpreter import interpret
from overbear_clients.terminal.lookup import InputError
from overbear_clients.terminal.screens import Screen


class Terminal(Screen):
    """Without colour, and with room for the whole board."""

    def __init__(self, table):
        super().__init__()
        self.table, self.controller = table, Controller(table, self, playing=True)

    def log(self, *lines):
        self._logged += lines

    def show(self, panel):
        self.panel = panel

    async def type(self, *lines):
        """Gives what the last line put in the log, or why it failed, and then the panel."""
        for line in lines:
            self._logged = []
            await self.controller.refresh()
            try:
                await interpret(self.controller, line)
            except (InputError, Refused) as error:
                self.controller.notify(str(error))
        await self.controller.refresh()
        return drawn(*self._logged, self.panel)

    def __getitem__(self, id):
        return self.table.view["combatants"][id]


def drawn(*parts, width=120, height=None):
    console = Console(file=io.StringIO(), width=width)
    options = console.options.update(height=height)
    return "".join(segment.text for part in parts for segment in console.render(part, options))


@asynccontextmanager
async def gm_of(server, sample):
    """The fight has begun, with the party's turn."""
    async with join((await create(server.host_link, sample=sample)).gm) as table:
        await table.command({"do": "start", "order": table.view["sides"]})
        yield Terminal(table)


async def test_a_bow_is_aimed_with_its_bands_its_line_and_cover_and_then_shot(server):
    async with gm_of(server, "bridge") as gm:
        assert "Short bow: 1d6, range 5/10/15" in await gm.type("/as Pip", "/aim")
        shown = await gm.type("/aim bow")
        for expected in ("[O1]s", "[Gr]m", "m medium to 10 at -2", "30% medium, 6 hexes, covered by Orc 1"):
            assert expected in shown
        assert "0403s" not in shown
        assert "There is nobody in 0403" in await gm.type("0403")
        assert "0704·" in await gm.type("0904")
        await gm.type("1")
        assert (gm["pip"]["at"], gm["pip"]["ap"], gm.controller.aim) == ("0404", 3, None)
        await gm.type("/undo", "/attack grask with short bow")
        assert gm["pip"]["ap"] == 3


async def test_a_long_list_of_targets_leaves_a_small_terminal_its_board(server):
    async with gm_of(server, "bridge") as gm:
        await gm.table.command({"do": "copy", "actor": "orc-1", "count": 20})
        await gm.type("/as Pip", "/aim bow")
        lines = drawn(gm.panel, width=79, height=18).splitlines()
        assert len(lines) <= 18
        assert "more, by name, as in /attack" in lines[-1]


async def test_a_burst_that_would_catch_friends_waits_to_be_chosen(server):
    async with gm_of(server, "crypt") as gm:
        assert "#0504#" in await gm.type("")
        assert "/0504/" in await gm.type("/door")
        shown = await gm.type("/as Mirel", "/use fireball 0504")
        for expected in ("(Ca)*", "0604*", "catches friends Anselm, Caitlyn", "45% that Anselm saves"):
            assert expected in shown
        assert gm["mirel"]["powers"][0]["uses"] == 1
        await gm.type("/use fire at Ghoul 3")
        assert gm["mirel"]["powers"][0]["uses"] == 0
        assert gm["ghoul-3"]["hp"] < 15


async def test_a_push_tells_its_whole_outcome_and_the_fallen_leave_the_board(server):
    async with gm_of(server, "bridge") as gm:
        shown = await gm.type("/set Orc 1: at 0604", "/set Caitlyn: at 0605")
        assert "1 Overbear Orc 1 75% to 0603 into a drop of 20 ft: 3d6" in shown
        shown = await gm.type("/odds 1 +2")
        assert "85% to drive Orc 1 into the drop" in shown
        assert "54% that Orc 1 is down" in shown
        assert "takes no modifier" in await gm.type("/end +2")
        shown = await gm.type("/set Orc 1: fallen")
        assert (shown.count("[O1]"), "13/13, fallen" in shown) == (1, True)
        assert "[O1]" in (await gm.type("/set Orc 1: at 0604")).split("(Pi)      ")[1][:4]
        updates = gm.table.updates()
        await gm.type("/overbear orc -3")
        assert (await anext(updates)).events[0]["rolls"][0]["modifiers"][-1]["value"] == -3


async def test_giving_up_takes_its_whole_word_and_improvising_may_roll(server):
    async with gm_of(server, "bridge") as gm:
        assert "is not open to you" in await gm.type("/fl")
        updates = gm.table.updates()
        await gm.type("/improvise Cuts a rope [d20+2]", "/flee", "/surrender")
        (improvised,) = (await anext(updates)).events
        assert (improvised["said"], len(improvised["rolls"])) == ("Cuts a rope", 1)
        assert (gm["caitlyn"]["conditions"], gm["hob"]["conditions"]) == (["fled"], ["surrendered"])


async def test_the_gm_paints_blocks_of_hexes_and_zones(server):
    async with gm_of(server, "duel") as gm:
        assert "Depth (ft) must be filled in" in await gm.type("/paint drop 0618")
        shown = await gm.type("/paint drop 0618-719, 100 ft", "/paint fire 0417, 0317, damage 2d6")
        assert "░ drop 100 ft  ! fire 2d6" in shown
        assert sorted(gm.table.view["board"]["terrain"]) == ["0317", "0417", "0618", "0619", "0718", "0719"]
    async with gm_of(server, "cliff") as gm:
        assert "B1██" in await gm.type("/paint wall a1-b1")
        assert "7/8, fled" in await gm.type("/set Jarl: fled, hp 7")


async def test_the_gm_is_prompted_for_morale_and_calls_for_saves(server):
    async with gm_of(server, "bridge") as gm:
        shown = await gm.type("/set Orc 1: hp 0", "/set Orc 2: hp 0", "/set Grask: fled")
        assert "Half of raiders is out" in shown
        updates = gm.table.updates()
        assert "Half of" not in await gm.type("/morale")
        await gm.type("/save party: breath, -2", "/save Hob, Pip")
        told = [(await anext(updates)).events[0] for _ in range(3)]
        assert [len(line["rolls"]) for line in told] == [2, 3, 2]
        assert told[1]["rolls"][0]["modifiers"][0]["value"] == -2


async def test_the_gm_writes_sheets_effects_and_an_unlisted_power_in_words(server):
    async with gm_of(server, "duel") as gm:
        await gm.type("/add Imp, side foes, hp 8, weight 40, power (Spark, range 4, damage 1d4, uses 2)")
        shown = await gm.type("/effect Imp: Asleep, helpless, wakes, 2 turns", "/look Imp")
        assert "power (Spark, range 4, damage 1d4, uses 2)" in " ".join(shown.split())
        assert "Asleep (helpless, damage ends it, for 2 more turns)" in " ".join(shown.split())
        await gm.type("/dispel Imp: asl", "/cast Dray: Curse, effect (Cursed, -2 to hit)", "1")
        assert (gm["imp"]["effects"], gm["dray"]["effects"][0]["hit"]) == ([], -2)
        assert "Range" in await gm.type("/set Imp: range 9/6/3")


async def test_a_player_lacks_the_gms_tools_and_a_referee_has_no_controls(duel):
    async with join(duel.gm) as gm, join(duel.player, "Ines") as player:
        await gm.command({"do": "start", "order": ["party", "foes"]})
        assert "Only the GM can /paint." in await Terminal(player).type("/paint fire 0101")
        token = (await gm.request("links", referee=True))["tokens"]["referee"]
        async with join(replace(duel.gm, token=token)) as table:
            referee = Terminal(table)
            assert "You are watching" in await referee.type("/set Dray: hp 1")
            shown = await referee.type("/help")
            assert "/look" in shown
            assert not any(words in shown for words in ("/paint", "/aim", "Your turn", "/as"))

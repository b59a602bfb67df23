"""`overbear play` and `overbear watch`, as real processes against a real server."""

import asyncio
import os
import re
import termios
from dataclasses import replace
from subprocess import DEVNULL, PIPE

import pytest

from overbear_clients import create, join
from overbear_domain.rulesets.registry import RULE_SETS
from overbear_server.live import registry
from tests.support.command_line import overbear
from tests.support.embedded import whole_server
from tests.support.serving import OVERBEAR, clean_environment

pytestmark = pytest.mark.slow

START = {"do": "start", "order": ["party", "foes"]}


@pytest.fixture
def play(tmp_path):
    """Types lines at `overbear play`, and gives all that it printed."""

    def run(link, *lines, flags=(), **variables):
        typed = "".join(f"{line}\n" for line in lines)
        ran = overbear("play", link, *flags, typed=typed, XDG_STATE_HOME=str(tmp_path), **variables)
        assert (ran.returncode, ran.stderr) == (0, "")
        return ran.stdout

    return run


@pytest.fixture
def server_with_quick_bots(monkeypatch):
    monkeypatch.setattr(registry, "TICK_SECONDS", 0.01)
    with whole_server() as server:
        yield server


@pytest.fixture
async def gm(duel):
    async with join(duel.gm) as table:
        await table.command(START)
        yield table


@pytest.mark.smoke
async def test_a_player_claims_a_combatant_and_overbears_with_her_own_dice(duel, gm, play):
    await gm.command({"do": "configure", "player_dice": True})
    shown = play(duel.player, "1", "/odds 1", "/dice", "1", "21", "15", "2", flags=["--name", "Ines"])
    for expected in [
        "1 Play Caitlyn",
        "1 Overbear Dray 80% to 0618",
        "80% (4/5)",
        "A d20 shows 1 to 20.",
        "Roll a d3",
        "(typed dice)",
        "Caitlyn drives Dray back to 0618.",
    ]:
        assert expected in shown
    await gm.until(lambda view: view["combatants"]["dray"]["at"] == "0618")


async def test_a_bot_stands_in_for_a_player_who_is_away(duel, gm, play):
    await gm.command({"do": "end_turn"})
    shown = play(duel.player, "/back", "/claim Caitlyn", "/away", "/who", flags=["--name", "Ines"])
    for expected in ["No bot is playing for you.", "A bot plays Caitlyn for Ines.", "bot stands in"]:
        assert expected in shown
    assert "Ines has Caitlyn back." in play(duel.gm, "/back Caitlyn")


async def test_moves_can_be_named_and_mistakes_are_explained(duel, gm, play):
    shown = play(duel.gm, "99", "/fly", "/attack nobody", "0420", "0419", "/overbear Dr", "/why", "/end")
    for expected in [
        "Choose from 1 to",
        "/fly is not open to you now.",
        "attack nobody is not among the choices.",
        "Caitlyn moves to 0420.",
        "Overbear Dray: ",
    ]:
        assert expected in shown
    await gm.until(lambda view: view["turn"] == "foes")


async def test_a_seat_is_remembered_until_the_gm_ends_it(duel, gm, play, tmp_path):
    play(duel.player, "/claim cait", flags=["--name", "Ines"])
    await gm.command({"do": "reissue", "link": "player"})
    replaced = replace(duel.player, token=(await gm.request("links"))["tokens"]["player"])
    again = play(replaced)
    assert "You are Ines." in again
    assert "Your turn Caitlyn" in again
    assert [file.stat().st_mode & 0o077 for file in tmp_path.glob("overbear/seats/*")] == [0, 0]
    await gm.command({"do": "unseat", "seat": "p1"})
    assert "The GM has ended your old seat" in play(replaced)


async def test_the_table_is_told_when_a_seat_is_opened_anywhere_but_at_its_terminal(duel, gm, play, tmp_path):
    play(duel.player, flags=["--name", "Ines"])
    play(duel.player)
    assert overbear("replay", duel.player, XDG_STATE_HOME=str(tmp_path)).returncode == 0
    (kept,) = (file for file in tmp_path.glob("overbear/seats/*") if not file.suffix)
    before = [update.seq async for update in gm.history()][-1]
    assert "device" not in play(duel.gm)
    async with join(replace(duel.player, token=kept.read_text())) as stranger:
        assert stranger.seq == before + 1


async def test_a_seat_from_another_device_is_asked_for_and_given_back(duel, gm, play):
    async with join(duel.player, "Ines") as laptop, join(duel.player, "Ines") as program:
        await laptop.command({"do": "claim", "actor": "caitlyn"})
        await program.command({"do": "ask_seat", "seat": "p1"})
        play(duel.player, "/seat ines", flags=["--name", "Phone"])
        assert "Ines is back, on another device." in play(duel.gm, "/seat Phone", "/seat Ines (2)")

        await program.until(lambda view: "p2" not in view["seats"])
        await program.command({"do": "end_turn", "actor": "caitlyn"})
    assert "You are Ines." in play(duel.player)


async def test_chat_whispers_and_free_rolls_reach_the_table(duel, gm, play):
    updates = gm.updates()
    play(duel.player, "well met", "/w gm psst", "/r 2d6+1")
    _, chat, whisper, roll = [(await anext(updates)).events[0] for _ in range(4)]
    assert (chat["said"], whisper["said"], whisper["secret"]) == ("well met", "psst", True)
    assert roll["rolls"][0]["total"] == sum(roll["rolls"][0]["faces"]) + 1


@pytest.mark.parametrize("sample", [rules.samples[0] for rules in RULE_SETS.values()], ids=RULE_SETS)
async def test_every_rule_set_can_be_played_against_the_bots_by_its_numbers(
    server_with_quick_bots, play, sample
):
    links = await create(server_with_quick_bots.host_link, sample=sample.id)
    (foes,) = {combatant["side"] for combatant in sample.combatants} - {sample.players}
    shown = play(links.gm, f"/bot {foes}", "1", *["/wait", "1"] * 8)
    assert "The fight begins." in shown
    assert re.search(r"^ 1 \D+\d+%", shown, re.MULTILINE)
    assert re.search(r"^    \D+: \d*d\d+ \[", shown, re.MULTILINE)


async def test_a_shove_is_made_with_the_allies_named(server, play):
    links = await create(server.host_link, sample="shield-wall")
    start = '/do {"do": "start", "order": ["party", "watch"]}'
    assert "Brenna and Tam shove Odo" in play(links.gm, start, "/shove odo with tam")


async def test_a_spectator_cannot_act_or_talk(duel, play):
    assert "You are watching, and cannot act or talk." in play(duel.spectator, "hello")


async def test_other_peoples_text_stays_text(duel, gm, play):
    nasty = "[blink]x[/]\x1b[2J\x1b]0;t\x07\x9b1m\u202e\r\n:smile:"
    await gm.command({"do": "configure", "name": nasty})
    await gm.command({"do": "edit", "actor": "dray", "set": {"name": nasty, "side": nasty}})
    await gm.command({"do": "effect", "actor": "caitlyn", "name": nasty, "hit": 1})
    async with join(duel.player, nasty) as player:
        await player.command({"do": "say", "text": nasty})
        await player.command({"do": "claim", "actor": "caitlyn"})
        shown = play(
            duel.gm,
            "/as cait",
            "/who",
            "/look dray",
            "/odds 1",
            "/as nobody",
            "/w ? hi",
            "1",
            FORCE_COLOR="1",
        )
    without_our_colours = re.sub(r"\x1b\[[0-9;]*m", "", shown)
    assert without_our_colours != shown
    assert not re.search("[\x1b\x07\x9b\u202e😄]", without_our_colours)
    assert "[blink]x[/]�[2J�]0;t��1m� :smile:" in without_our_colours


async def watching(link):
    subscriber = await asyncio.create_subprocess_exec(
        OVERBEAR, "watch", str(link), stdin=DEVNULL, stdout=PIPE, stderr=PIPE, env=clean_environment()
    )
    await subscriber.stdout.readuntil(b"round 1")
    return subscriber


async def test_a_watcher_follows_the_fight_to_its_finish_and_takes_no_seat(duel, gm):
    subscriber = await watching(duel.player)
    await gm.command({"do": "overbear", "actor": "caitlyn", "target": "dray"}, rolls=[15, 2])
    await gm.command({"do": "finish"})
    shown, errors = await subscriber.communicate()
    assert (subscriber.returncode, errors) == (0, b"")
    assert "Caitlyn drives Dray back to 0618." in shown.decode()
    assert "· finished" in shown.decode()
    assert gm.view["seats"] == {}


async def test_a_watcher_whose_link_is_revoked_is_told_in_one_line(duel, gm):
    subscriber = await watching(duel.spectator)
    await gm.command({"do": "reissue", "link": "spectator"})
    _, errors = await subscriber.communicate()
    assert (subscriber.returncode, errors.count(b"\n")) == (1, 1)
    assert b"link" in errors


async def test_on_a_real_terminal_the_choices_follow_the_fight_and_ctrl_c_leaves(duel, tmp_path):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    # While it prints a line of the log the terminal is cooked, and would swallow Ctrl-C as a signal.
    *modes, keys = termios.tcgetattr(theirs)
    keys[termios.VINTR] = os.fpathconf(theirs, "PC_VDISABLE")
    termios.tcsetattr(theirs, termios.TCSANOW, [*modes, keys])
    variables = clean_environment() | {"TERM": "xterm", "XDG_STATE_HOME": str(tmp_path)}
    player = await asyncio.create_subprocess_exec(
        OVERBEAR, "play", str(duel.player), stdin=theirs, stdout=theirs, stderr=PIPE, env=variables
    )

    async def see(words):
        shown = b""
        while words not in shown:
            more = await asyncio.to_thread(os.read, ours, 4096)
            assert more, shown
            shown += more

    os.close(theirs)
    try:
        await see(b"Your name")
        os.write(ours, b"Ines\n")
        await see(b"Play Caitlyn")
        os.write(ours, b"1\r")
        async with join(duel.gm) as gm:
            await gm.until(lambda view: view["combatants"]["caitlyn"]["seat"])
            await gm.command(START)
        await see(b"80%")
        os.write(ours, b"\x03")
        _, errors = await player.communicate()
        assert (player.returncode, errors.strip()) == (0, b"")
    finally:
        if player.returncode is None:
            player.kill()
        os.close(ours)


async def test_the_gm_alone_can_ask_for_a_forecast(duel, play):
    printed = await asyncio.to_thread(play, duel.gm, "/forecast soon", "/forecast 999", "/forecast 5")
    assert "as in /forecast 10" in printed and "120 seconds at most" in printed
    assert re.search(r"The party \(Caitlyn\) wins \d+% \(\d+% to \d+%\)", printed)
    assert "Only the GM" in await asyncio.to_thread(play, duel.player, "/forecast", flags=("--name", "Jo"))


async def test_a_match_is_played_commented_on_and_declared_from_terminals(duel, gm, play):
    await gm.command({"do": "link_sides", "sides": ["party", "foes"]})
    await gm.command({"do": "offer", "side": "foes"})
    await gm.command({"do": "colours", "colours": {"foes": "orange"}})
    tokens = (await gm.request("links", commentator=True))["tokens"]
    foes = replace(duel.gm, token=tokens[gm.view["side_links"]["foes"]])
    shown = play(foes, "/side Hold fast", flags=["--name", "Bo"])
    assert "1 Play Dray" in shown and "Play Caitlyn" not in shown
    assert "Bo, to foes: Hold fast" in shown
    shown = play(replace(duel.gm, token=tokens["commentator"]), "Dray looks tired")
    assert ("Commentator: Dray looks tired (for spectators)" in shown, "Hold fast" in shown) == (True, False)
    assert "The GM declares a forfeit by foes" in play(duel.gm, "/finish", "/finish forfeit foes")
    shown = play(foes)
    assert ("You are Bo" in shown, "won by party" in shown, "looks tired" in shown) == (True, True, False)

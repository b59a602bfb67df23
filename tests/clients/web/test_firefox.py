"""A fight in Firefox, with a real mouse and keyboard."""

import pytest

from tests.support.firefox import launch_firefox
from tests.support.pages import OFFER_THE_PARTY, OPEN_SHEETS, START, arrange, command

pytestmark = pytest.mark.slow


async def test_a_player_plays_a_fight_to_its_end_in_firefox(server, tmp_path):
    links = await arrange(server, OFFER_THE_PARTY, OPEN_SHEETS, START)
    async with launch_firefox(tmp_path) as ann:
        await ann.open(str(links.player))
        await ann.enter("input[autocomplete=nickname]", "Ann")
        await ann.click("button", "Play Caitlyn")
        await ann.see("[data-combatant=dray] .token-initials", "Dr")

        await ann.enter(".chat input", "Down you go")
        await ann.see(".log .talk", "Ann: Down you go")
        await ann.click(".main-action", "Overbear Dray")
        await ann.see(".log .roll", "Overbear")
        await command(links.gm, {"do": "damage", "actor": "dray", "amount": 99}, {"do": "finish"})

        await ann.see(".turn h2", "party won")
        await ann.see(".log .event", "The fight is over.")
        await ann.click("button", "Step back")
        await ann.see(".caption", "Dray takes 99 damage")
        await ann.click("button", "Report")
        await ann.see("dialog", "Victory for party")
    assert ann.errors == []

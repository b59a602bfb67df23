"""A rule set that the server and the pages have never heard of takes one line of registration."""

import sys
from pathlib import Path

from playwright.async_api import expect

from tests.support.raw_client import HostedFight
from tests.support.serving import Server

LAUNCHER = f"""#!{sys.executable}
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from overbear_clients.cli import main
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.arm_wrestling import ARM_WRESTLING

RULE_SETS["arms"] = ARM_WRESTLING
main()
"""

WRESTLERS = [{"name": "Ana", "side": "left", "hp": 6}, {"name": "Bo", "side": "right", "hp": 6, "grip": 4}]
WRESTLE = {"do": "wrestle", "actor": "ana", "target": "bo"}


async def test_a_toy_rule_set_is_played_stored_and_shown_with_no_other_change(tmp_path, chromium):
    program = tmp_path / "overbear-with-arms"
    program.write_text(LAUNCHER)
    program.chmod(0o700)
    with (
        Server(tmp_path / "server", program=str(program)) as server,
        HostedFight(server, rules="arms", options="strain = 3") as fight,
    ):
        gm = fight.join("gm")
        gm.do("add", combatants=WRESTLERS)
        gm.do("start", order=["left", "right"])
        assert gm.must("odds", command=WRESTLE)["chance"] == "1/3"
        gm.must("command", command=WRESTLE, rolls=[5])

        server.kill9()
        server.start()
        gm, spectator = fight.join("gm"), fight.join("spectator")
        assert (gm.view["turn"], gm.view["combatants"]["bo"]["hp"]) == ("right", 3)
        assert "grip" not in spectator.view["combatants"]["bo"]
        gm.do("undo")
        assert gm.view["choices"] == {"ana": ["wrestle", "end_turn"]}

        page = await chromium.open(server.link(fight.id, fight.tokens["gm"]))
        await page.get_by_role("button", name="Wrestle Bo").click()
        log = page.get_by_role("group", name="Entries")
        await expect(log.get_by_text("Ana heaves against Bo.")).to_have_count(2)

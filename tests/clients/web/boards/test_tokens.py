"""The words on tokens."""

from itertools import combinations

from playwright.async_api import expect

from tests.support.example import DRAY
from tests.support.pages import arrange, open_table

# Each stands next to another, and the hidden one came first.
CAST = {
    "0606": ("Ogre 1", "Og1"),
    "0505": ("Orc 1", "O1"),
    "0506": ("Orc archer 1", "OA1"),
    "0605": ("Orc archer 2", "OA2"),
    "0705": ("Wwwilhelmina the Wide", "WW"),
    "0706": ("Caitlyn", "Ca"),
    "0806": ("Carl", "Cr"),
}


async def test_no_two_tokens_are_alike_and_no_name_runs_into_a_neighbour(server, chromium):
    cast = [
        DRAY | {"id": f"at{at}", "at": at, "name": name, "hidden": name == "Ogre 1"}
        for at, (name, _) in CAST.items()
    ]
    gm = await open_table(chromium, (await arrange(server, combatants=tuple(cast))).gm)

    await expect(gm.page.locator(".token .token-initials")).to_have_text([mark for _, mark in CAST.values()])
    await expect(gm.page.locator(".token-name").nth(3)).to_contain_text("…2")
    boxes = await gm.page.locator(".token-name, .token-base").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) <= 1

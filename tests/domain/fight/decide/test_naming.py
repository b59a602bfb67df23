"""Sides that look alike, and namesakes."""

from tests.support.fight import FightDriver


def sheet(name, side="foes", **fields):
    return {"name": name, "side": side, "hp": 5, **fields}


def names(table, seat="gm"):
    return [each["name"] for each in table.view(seat)["combatants"].values()]


NEWTS = [sheet("Newt 1"), sheet("Newt 2")]


def test_a_side_is_the_same_however_it_is_capitalised_or_spaced():
    table = FightDriver("brawl", sheet("Ana", "the party"), sheet("Orc"), start=False)
    table.do("add", combatants=[sheet("Bo", " The  Party"), sheet("Rat", "Pests"), sheet("Bat", "PESTS")])
    table.do("edit", actor="rat", set={"side": "Foes"})
    table.do("offer", side="The Party").do("start", order=["Foes", "pests", "THE PARTY"])

    assert table.view()["order"] == ["foes", "Pests", "the party"]
    assert [table[id]["side"] for id in ("bo", "rat", "bat")] == ["the party", "foes", "Pests"]
    assert table["bo"]["offered"]


def test_namesakes_go_on_from_the_last_number():
    table = FightDriver("brawl", *NEWTS, sheet("Orc"), sheet("orc"), start=False).do("add", combatants=NEWTS)
    assert names(table) == ["Newt 1", "Newt 2", "Orc", "orc 2", "Newt 3", "Newt 4"]


def test_the_numbers_in_the_open_give_no_hidden_namesake_away():
    plain, ambush = (FightDriver("brawl", sheet("Ana", "party"), *NEWTS) for _ in range(2))
    ambush.do("add", combatants=[newt | {"hidden": True} for newt in NEWTS])

    for table in (plain, ambush):
        table.do("add", combatants=NEWTS)
    assert ambush.events(None) == plain.events(None)
    for table in (plain, ambush):
        table.do("copy", actor="newt-1")

    assert ambush.view(None) == plain.view(None)
    assert len(set(names(ambush))) == 8


def test_a_fight_from_before_these_corrections_goes_on_as_it_began():
    table = FightDriver("brawl", sheet("Orc", "foes"), sheet("Orc", "Foes"), corrections=())
    assert (names(table), table.view()["sides"]) == (["Orc", "Orc"], ["foes", "Foes"])

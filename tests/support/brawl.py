"""Brawls at each step of a pile-on. Unless a test says otherwise, everyone has STR 10, THAC0 20 and AC 10."""

from tests.support.fight import FightDriver

_SIDES = {"brute": "foes", "imp": "foes", "wolf": "beasts"}


def brawl(options=None, **cast):
    """`brawl(ana={"str": 17}, brute={})`. The brute and the imp are foes, the wolf is nobody's friend."""
    sheets = [
        {"id": id, "name": id.title(), "side": _SIDES.get(id, "party"), "hp": 20, **fields}
        for id, fields in cast.items()
    ]
    return FightDriver("brawl", *sheets, options=options)


def rushed(options=None, **cast):
    """Ana and Bo have gone for the brute, who has yet to swipe."""
    table = brawl(options, **{"ana": {}, "bo": {}, "brute": {}} | cast)
    return table.do("overbear", actor="ana", with_=["bo"], target="brute")


def struggling(options=None, **cast):
    """It is the brute's turn, with Ana and Bo on top of him."""
    return until("foes", rushed(options, **cast).do("swipe", actor="brute", rolls=[20]))


def open_to_a_press(options=None, **cast):
    return until("party", struggling(options, **cast).do("break_free", actor="brute", rolls=[20]))


def overborne(options=None, **cast):
    """It is the brute's turn."""
    return until("foes", open_to_a_press(options, **cast).do("press", actor="ana", rolls=[20]))


def got_the_bastard(options=None, **cast):
    """It is the party's turn."""
    return until("party", overborne(options, **cast).do("break_free", actor="brute", rolls=[20]))


def until(side, table):
    """The GM ends the turns of any sides before this one."""
    while table.turn[1] != side:
        table.do("end_turn")
    return table


def story(table, seat="gm"):
    return " ".join(event["text"] for event in table.events(seat))

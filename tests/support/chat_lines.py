"""Lines of chat, which the page and the terminal must read alike."""

NAMES = {"gm": "GM", "p1": "Jo", "p2": "Jo Marsh", "p3": "Ann Lee", "p4": "Ann Roe", "p5": "Jo (2)"}

# What follows /w, and its listener and text; None where it must be refused.
WHISPERS = {
    "Jo Marsh the bridge": ("p2", "the bridge"),
    "jo the bridge": ("p1", "the bridge"),
    '"Jo" Marsh is lying': ("p1", "Marsh is lying"),
    "“Jo Marsh” run": ("p2", "run"),
    "Jo (2) run": ("p5", "run"),
    "Jo  Marsh: run  now": ("p2", "run  now"),
    "ＧＭ　ひみつ！": ("gm", "ひみつ！"),  # noqa: RUF001
    "Ann run": None,
    "Jo Marsh": None,
    "J run": None,
    "Nobody run": None,
    "": None,
}

# A line, its dice, and whether they are secret.
ROLLS = {
    "/r1d20": ("1d20", False),
    "/ROLL 2d6+1": ("2d6+1", False),
    "/rd20 listen": ("d20 listen", False),
    "/gmroll 1d20": ("1d20", True),
    "\u200b /sr2d6": ("2d6", True),
    "／ｓｒ　１ｄ２０": ("１ｄ２０", True),  # noqa: RUF001
}

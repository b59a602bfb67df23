"""A creature's name and number, from the words that stand before its figures."""

import re

from overbear_server.files.rosters.entries import Cell, cell_text

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERS += [f"{stem}teen" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")] + ["twenty"]
_NUMBER = rf"\d{{1,3}}|{'|'.join(_NUMBERS)}|a pair of|a dozen"
_BOLD = re.compile(r"(\*\*|__)(?P<words>(?:(?!\1).)+)\1(?P<after>[^*_]{0,12})$")
_LIST_MARK = re.compile(r"^(?:[\s#>*•–-]+|\d{1,3}[a-z]?[.)] )+")
_COUNT_AFTER = re.compile(
    r"(?P<name>.+?) ?[(\[](?:(?P<count>\d{1,3})|(?P<dice>\d+ ?[d-] ?\d+(?:\+\d+)?))[)\]]"
)
_COUNT_BEFORE = re.compile(
    r"(?P<lead>.* )?(?<!room )(?<!area )(?<!level )"
    rf"(?:(?P<count>{_NUMBER})|(?P<dice>\d+[d-]\d+(?:\+\d+)?)) (?:[x×] |of the )?"
    r"(?P<name>(?:(?!(?:an?|the) )[^\W\d][\w'’-]*+(?: |$)){1,4})",
    re.IGNORECASE,
)
_LAST_SMALL_WORD = re.compile(r".*\b(?:an?|the|by|is|are|with|holds?|and|some) (?=.)", re.IGNORECASE)
_PLURALS = [
    (r"(?<=[lr])ves$", "f"),
    (r"(?<=thie)ves$", "f"),
    (r"(?<!\bhu)men$", "man"),
    (r"(?<=zombie)s$|(?<=ixie)s$|(?<=brownie)s$|(?<=genie)s$|(?<=faerie)s$", ""),
    (r"ies$", "y"),
    (r"(?<=ch|sh|ss|[on]x)es$|(?<![sui])(?<!cyclop)s$", ""),
]
_LONGEST_NAME = 5


def title_cells(words: str, *, is_prose: bool = False) -> list[Cell]:
    """`Bandits (3)`, `3 bandits`, or among prose `Here wait three bandits`, are three of Bandit."""
    words = re.sub(r" [*_]+$", "", cell_text(words)).rstrip(" :(–—[,;-")
    if (bold := _BOLD.search(words)) and not bold["words"].rstrip(":. ").isdecimal():
        before = re.search(rf"\b({_NUMBER}) $", words[: bold.start()], re.IGNORECASE)
        words = (before[0] if before else "") + bold["words"] + bold["after"]
    words = _LIST_MARK.sub("", words.replace("*", "").strip("_`|")).strip(" :.(–—[,;#|-")
    found = _COUNT_AFTER.fullmatch(words) or _count_before(words)
    name, doubt = found["name"] if found else words, ""
    if is_prose and (len(name.split()) > _LONGEST_NAME or re.search(r"\b(an?|is|are) ", name, re.IGNORECASE)):
        name = " ".join(_LAST_SMALL_WORD.sub("", name).split()[-_LONGEST_NAME:])
        doubt = "the words before its figures"
    name = name[:1].upper() + name[1:]
    if found is None:
        return [Cell("Name", name, "name", doubt=doubt)]
    count = _count(found["count"].lower()) if found["count"] else None
    number = Cell("Number", found["dice"]) if count is None else Cell("Number", str(count), "count")
    return [Cell("Name", name if count == 1 else _singular(name), "name", doubt=doubt), number]


def _count_before(words: str) -> re.Match[str] | None:
    """In `10 feet away stands Grik` the number counts something else, as the want of a plural shows."""
    found = _COUNT_BEFORE.fullmatch(words)
    if found is None or _singular(found["name"]) != found["name"]:
        return found
    return found if len(found["name"].split()) <= (1 if found["lead"] else 2) else None


def _count(word: str) -> int:
    return (
        int(word)
        if word.isdecimal()
        else {"a pair of": 2, "a dozen": 12}.get(word) or _NUMBERS.index(word) + 1
    )


def _singular(name: str) -> str:
    """Of `Giant rats`, `Rats, giant` and `Men-at-arms` alike."""
    head, *tail = re.split(r"(,| of |-at-| \()", name, maxsplit=1)
    for plural, ending in _PLURALS:
        if found := re.search(plural, head, re.IGNORECASE):
            ending = ending.upper() if head.isupper() else ending if found.start() else ending.capitalize()
            return "".join([head[: found.start()], ending, *tail])
    return name

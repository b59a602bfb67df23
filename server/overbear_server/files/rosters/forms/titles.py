"""A creature's name and number, from the words that stand before its figures."""

import re

from overbear_server.files.rosters.entries import Cell, cell_text

ROLLED_NUMBER = "Number to roll"

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBERS += [f"{stem}teen" for stem in ("thir", "four", "fif", "six", "seven", "eigh", "nine")]
_COUNTS = {word: count for count, word in enumerate(_NUMBERS, 1)}
_COUNTS |= {
    "a pair of": 2,
    "a trio of": 3,
    "half a dozen": 6,
    "a dozen": 12,
    "two dozen": 24,
    "a score of": 20,
}
for tens, word in enumerate(["twenty", "thirty", "forty", "fifty"], 2):
    _COUNTS |= {word: tens * 10} | {f"{word}-{unit}": tens * 10 + _COUNTS[unit] for unit in _NUMBERS[:9]}
_NUMBER = rf"\d{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}"
_BOLD = re.compile(r"(\*\*|__)(?P<words>(?:(?!\1).)+)\1(?P<after>[^*_]{0,12})$")
_LIST_MARK = re.compile(
    r"^(?:[\s#>*•–,.;-]+|\d{1,3}[a-z]?[.)] |(?:and|with|plus) (?:his |her |its |their )?)+"
)
_PLACE = re.compile(r" (?:here|within|inside)$")
_REMARK = re.compile(r" [(\[][^()\[\]]*[)\]]$")
_COUNT_AFTER = re.compile(
    r"(?P<name>.+?)(?: ?[(\[][x×]?|(?<=s)(?P<mark>,| [–-]) | [x×])"
    r"(?:(?P<count>\d{1,3})|(?P<dice>\d* ?[d–-] ?\d+(?:\+\d+)?))[)\]]?"
)
_COUNT_BEFORE = re.compile(
    r"(?P<lead>.* )?(?<!half )(?<!room )(?<!area )(?<!level )"
    rf"(?:(?P<count>{_NUMBER})|(?P<dice>\d+[d–-]\d+(?:\+\d+)?)) (?:[x×] |of the )?"
    r"(?!(?:rounds|turns|minutes|hours|days|feet|yards|in) )"
    r"(?P<name>(?:(?!(?:an?|the) )(?:[^\W\d]|\d+(?:st|nd|rd|th|-level))[\w'’-]*+(?: |$)){1,4})",
    re.IGNORECASE,
)
_LAST_SMALL_WORD = re.compile(r".*\b(?:an?|the|by|is|are|with|holds?|and|some) (?=.)", re.IGNORECASE)
_PLURALS = [
    (r"(?<=[lr])ves$", "f"),
    (r"(?<=thie)ves$", "f"),
    (r"(?<=wi)ves$", "fe"),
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
    words = _PLACE.sub("", words)
    found = _COUNT_AFTER.fullmatch(words) or _count_before(_REMARK.sub("", words))
    name, doubt = found["name"] + words[found.end() :] if found else words, ""
    if is_prose and (len(name.split()) > _LONGEST_NAME or re.search(r"\b(an?|is|are) ", name, re.IGNORECASE)):
        name = " ".join(_LAST_SMALL_WORD.sub("", name).split()[-_LONGEST_NAME:])
        doubt = "the words before its figures"
    name = name[:1].upper() + name[1:]
    if found is None:
        return [Cell("Name", name, "name", doubt=doubt)]
    if not found["count"]:
        return [Cell("Name", _singular(name), "name", doubt=doubt), Cell(ROLLED_NUMBER, found["dice"])]
    count = int(found["count"]) if found["count"].isdecimal() else _COUNTS.get(found["count"].lower(), 1)
    number = Cell("Number", str(count), "count")
    is_sure = (is_plural(name) and not doubt) if found.re is _COUNT_BEFORE else not found["mark"]
    if count > 1 and not is_sure:
        number.doubt = "the number beside its name, which may count something else"
    return [Cell("Name", name if count == 1 else _singular(name), "name", doubt=doubt), number]


def is_plural(name: str) -> bool:
    return _singular(name) != name


def _count_before(words: str) -> re.Match[str] | None:
    """In `10 feet away stands Grik` the number counts something else, as the want of a plural shows."""
    found = _COUNT_BEFORE.fullmatch(words)
    if found is None or is_plural(found["name"]):
        return found
    return found if len(found["name"].split()) <= (1 if found["lead"] else 2) else None


def _singular(name: str) -> str:
    """Of `Giant rats`, `Rats, giant` and `Men-at-arms` alike."""
    head, *tail = re.split(r"(,| of |-at-| [(\[])", name, maxsplit=1)
    for plural, ending in _PLURALS:
        if found := re.search(plural, head, re.IGNORECASE):
            ending = ending.upper() if head.isupper() else ending if found.start() else ending.capitalize()
            return "".join([head[: found.start()], ending, *tail])
    return name

"""Characters exported from Roll20, with its AD&D 2nd edition sheet."""

from typing import Any

from overbear_server.files.rosters.entries import Cell, Entry, stat_block
from overbear_server.files.rosters.forms.lookup import objects_at, text_at

# Our label, and the sheet's attributes for it: a monster's first, and then a character's.
_ATTRIBUTES = {
    "HD": ("hitdice",),
    "AC": ("monsterarmor", "ac"),
    "THAC0": ("monsterthac0", "thac0-base"),
    "No. of Attacks": ("monsteratknum",),
    "Damage": ("monsterdmg",),
    "STR": ("strength",),
    "DEX": ("dexterity",),
}
_MORE_DAMAGE = ("monsterdmg2", "monsterdmg3")
_EXTRA_HIT_POINTS = "monsterhpextra"
_READ = {*(name for names in _ATTRIBUTES.values() for name in names), *_MORE_DAMAGE, _EXTRA_HIT_POINTS}
_SAVES = (
    ("mondeatar", "monwantar", "monpettar", "monbretar", "monspetar"),
    ("deatar", "wantar", "pettar", "breathtar", "sptar"),
)
_OF_FIFTH_EDITION = {"npc_ac", "npc_challenge", "pb", "strength_mod"}


def read(place: str, character: dict[str, Any]) -> Entry | None:
    if "attribs" not in character:
        return None
    attributes = {text_at(each, "name").lower(): each for each in objects_at(character, "attribs")}
    current = {name: text_at(each, "current") for name, each in attributes.items()}
    hit_points = dict.fromkeys(filter(None, (current.get("hp"), text_at(attributes, "hp", "max"))))
    values = {label: next(filter(None, map(current.get, names)), "") for label, names in _ATTRIBUTES.items()}
    if values["HD"] and (extra := current.get(_EXTRA_HIT_POINTS, "")).lstrip("+-") not in ("", "0"):
        values["HD"] += extra if extra.startswith(("+", "-")) else f"+{extra}"
    if damage := [each for each in map(current.get, _MORE_DAMAGE) if each and each != "0"]:
        values["Damage"] = "/".join([values["Damage"], *damage])
    saves = next((names for names in _SAVES if all(map(current.get, names))), ())
    entry = stat_block(
        place,
        [
            ("Name", character.get("name")),
            ("HP", "/".join(hit_points)),
            Cell("AC", values.pop("AC"), "ac", "descending"),
            *values.items(),
            ("Saves", "/".join(current[name] for name in saves)),
            # The monster's other attributes are named for what they hold.
            *(
                (name.removeprefix("monster"), text)
                for name, text in current.items()
                if name.startswith("monster") and name not in _READ
            ),
        ],
    )
    is_second_edition = any("thac0" in name or name.startswith("monster") for name in current)
    if not is_second_edition or current.keys() & _OF_FIFTH_EDITION:
        entry.problem = "This comes from Roll20, but not from its sheet for AD&D 2nd edition."
    return entry

"""The same two made-up creatures, in every form that is read."""

import json

NEWT = {"name": "Cinder newt", "hp": 9, "ac": 6, "thac0": 18, "attacks": 3, "damage": "1d3/1d3/1d6"}
WARDEN = {"name": "Salt warden", "hp": 20, "ac": 3, "thac0": 16, "attacks": 1, "damage": "2d4"}

_NEWTS_LINE = "AC 6; MV 9; HD 2; hp 9; THAC0 18; #AT 3; Dmg 1-3/1-3/1-6"
_WARDENS_LINE = "AC 3; MV 12; HD 4+1; hp 20; THAC0 16; #AT 1; Dmg 2-8"
_LABELS = ["Armor Class", "Hit Dice", "Hit Points", "THAC0", "No. of Attacks", "Damage/Attack"]
_VALUES = {
    "Cinder newt": ["6", "2", "9", "18", "2 claws/1 bite", "1-3/1-3/1-6"],
    "Salt warden": ["3", "4+1", "20", "16", "1", "2-8"],
}
_OBJECTS = [{"name": name, **dict(zip(_LABELS, values, strict=True))} for name, values in _VALUES.items()]


def _entries(title, line, between="\n\n"):
    return between.join(
        title.format(name) + "\n".join(line.format(*pair) for pair in zip(_LABELS, values, strict=True))
        for name, values in _VALUES.items()
    )


def _actor(creature, key):
    claws = [("Claw", "1d3", 2), ("Bite", "1d6", 1)] if creature is NEWT else [("Maul", "2d4", 1)]
    return {
        "name": creature["name"],
        "type": "monster",
        key: {
            "hp": {"hd": "2d8", "value": creature["hp"], "max": creature["hp"]},
            "ac": {"value": creature["ac"]},
            "aac": {"value": 19 - creature["ac"]},
            "thac0": {"value": creature["thac0"]},
        },
        "items": [
            {
                "name": name,
                "type": "weapon",
                key: {"damage": dice, "pattern": "green", "counter": {"max": count}},
            }
            for name, dice, count in claws
        ],
    }


def _roll20(creature):
    names = {
        "HP": "hp",
        "monsterarmor": "ac",
        "monsterthac0": "thac0",
        "monsteratknum": "attacks",
        "monsterdmg": "damage",
    }
    attributes = [{"name": name, "current": creature[field], "max": ""} for name, field in names.items()]
    return {"type": "character", "character": {"name": creature["name"], "attribs": attributes}}


FORMS = {
    "stat lines": f"Cinder newt: {_NEWTS_LINE}\nSalt warden: {_WARDENS_LINE}",
    "stat lines with commas": f"Cinder newt - {_NEWTS_LINE}\nSalt warden - {_WARDENS_LINE}.".replace(
        ";", ","
    ),
    "stat lines in another order": "Cinder newt: AC 6, hp 9, THAC0 18, Dmg 1-3/1-3/1-6\n"
    "Salt warden: HD 4+1, D 2-8, THACO 16, hp 20, AC 3",
    "stat lines with nothing between": "Cinder newt AC 6 hp 9 THAC0 18 Dmg 1d3/1d3/1d6\n"
    "Salt warden HD 4+1 AC 3 hp 20 THAC0 16 Dmg 2d4",
    "stat lines in lower case": "Cinder newt: ac 6; hp 9; thac0 18; damage 1-3/1-3/1-6\n"
    "Salt warden: ac 3; hp 20; thac0 16; attacks 1; damage 2-8",
    "stat lines in square brackets": f"Cinder newt [{_NEWTS_LINE}] and a salt warden [{_WARDENS_LINE}].",
    "spaces at the ends of lines": f"Cinder newt: {_NEWTS_LINE}\nSalt warden: {_WARDENS_LINE}".replace(
        "/1-6", "/  \n1-6 "
    ),
    "stat lines under their names": f"## Cinder newt\n\n{_NEWTS_LINE}\n\n## Salt warden\n{_WARDENS_LINE}",
    "stat lines in bold": "- **Cinder newt:** **AC** 6, **hp** 9, **THAC0** 18, **Dmg** 1–3/1–3/1–6\n"
    "- **Salt warden:** **AC** 3, **hp** 20, **THAC0** 16, **Dmg** 2–8",
    "stat lines among prose": "14. THE PANS. Brine stands ankle deep, and the door (AC 5) sticks. "
    "In the flue lives a "
    f"cinder newt ({_NEWTS_LINE}), which attacks at once. The room is watched by a salt warden "
    f"({_WARDENS_LINE}). "
    "It will not move 10 feet from the door. Damage to the pans brings 2 more.",
    "stat lines broken by a PDF": "The pans are warm.\nCinder\nnewt: AC 6; MV 9;\nHD 2;\nhp 9; "
    "THAC0\n18; #AT 3; Dmg 1-3/1-\n"
    "3/1-6\nIt sleeps by day. Salt warden: AC\n3; MV 12; HD 4+1; hp 20;\n\nTHAC0 16; #AT 1; "
    "Dmg\n2-8\n15. THE STAIR",
    "Old-School Essentials lines": "Cinder newt\nAC 6 [13], HD 2* (9hp), Att 2 × claw (1d3), 1 × bite (1d6), "
    "THAC0 18 [+1], MV 90’ (30’), SV D12 W13 P14 B15 S16 (2), ML 8, AL Neutral, XP 25, NA 1d4 "
    "(2d4), TT None\n\n"
    "**Salt warden**: AC3[16],HD4+1(20hp),1×maul(2d4),THAC0 16[+3],ML12",
    "labelled lines": _entries("{}\n", "{}: {}"),
    "labelled lines run together": _entries("{}\n", "{}: {}", "\n"),
    "labelled lines without colons": _entries("{}\nIt is seldom seen by day.\n", "{} {}"),
    "labelled lines with tabs": _entries("{}\n\n", "{}:\t{}"),
    "values under their labels": _entries("{}\nFrequency:\nRare\n", "{}:\n{}"),
    "labelled lines in Markdown": "# Beasts\n\n"
    + _entries("### {}\n\nA pest of the pans.\n\n", "- **{}:** {}\n"),
    "labelled names": _entries("Name: {}\n", "{}: {}", "\n"),
    "a wrapped routine": _entries("{}\n", "{}: {}").replace("/1-6", "/\n1-6"),
    "a wrapped value": _entries("{}\nSpecial Attacks: Spits hot\nbrine at the eyes\n", "{}: {}"),
    "tables of two columns": _entries("## {}\n\n| | |\n| --- | --- |\n", "| **{}** | {} |"),
    "a row under each name": "\n\n".join(
        f"## {name}\n\n| {' | '.join(_LABELS)} |\n|{'-|' * 6}\n| {' | '.join(values)} |"
        for name, values in _VALUES.items()
    ),
    "a column for each": "\t"
    + "\n".join("\t".join(row) for row in [_VALUES, *zip(_LABELS, *_VALUES.values(), strict=True)]),
    "Obsidian": _entries("Some lore.\n\n```statblock\nname: {}\n", "{}: {}", "\n```\n\n") + "\n```",
    "YAML": _entries("- name: {}\n", "  {}: {}", "\n"),
    "YAML by name": _entries("{}:\n", "  {}: {}", "\n").replace("Armor Class", "ac"),
    "CSV with bars and HTML": "Name|HD|HP|AC|THAC0|No. of Attacks|Damage/Attack|No. Appearing\n"
    "Cinder newt|2|9|6|18|3|1-3 (&times;2)/<br>1-6|2-8\nSalt warden|4+1|20|3|16|1|2-8 <nobr>(2d4)</nobr>|12",
    "JSON with a trailing comma": json.dumps(_OBJECTS, indent=1).replace("}\n]", "},\n]"),
    "JSON with nested figures": json.dumps(
        {"monsters": [{"name": each["name"], "stats": dict(list(each.items())[1:])} for each in _OBJECTS]}
    ),
    "Foundry, one a line": "\n".join(json.dumps(_actor(each, "data")) for each in (NEWT, WARDEN)),
    "Foundry, from version 10": json.dumps([_actor(each, "system") for each in (NEWT, WARDEN)], indent=2),
    "Roll20": json.dumps([_roll20(NEWT), _roll20(WARDEN)]),
}

EEL = {"name": "Bog eel", "hp": 11, "ac": 12, "thac0": 16, "damage": "1d6+2", "size": "L"}
_BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."

FIFTH_EDITION = {
    "the SRD's JSON": json.dumps(
        {"name": "Bog eel", "size": "Large", "armor_class": [{"type": "dex", "value": 8}], "hit_points": 11}
        | {"strength": 19, "challenge_rating": 0.5, "actions": [{"name": "Bite", "desc": _BITE}]}
    ),
    "tagged JSON": json.dumps(
        {
            "monster": [
                {
                    "name": "Bog eel",
                    "size": ["L"],
                    "ac": [8],
                    "hp": {"average": 11, "formula": "2d10"},
                    "cr": "1/2",
                }
                | {
                    "action": [
                        {"name": "Bite", "entries": ["{@atk mw} {@hit 4} to hit. {@h}5 ({@damage 1d6 + 2})"]}
                    ]
                }
            ]
        }
    ),
    "Improved Initiative": json.dumps(
        {"Name": "Bog eel", "Type": "Large beast", "HP": {"Value": 11, "Notes": "(2d10)"}, "AC": {"Value": 8}}
        | {"Challenge": "1/2", "Actions": [{"Name": "Bite", "Content": _BITE}]}
    ),
    "Fight Club": "<?xml version='1.0'?>\n<compendium><monster><name>Bog "
    "eel</name><size>L</size><ac>8 (slime)</ac>"
    "<hp>11 "
    "(2d10)</hp><action><name>Bite</name><attack>Bite|4|1d6+2</attack></action></monster></compendium>",
    "Obsidian": "```statblock\nname: Bog eel\nsize: Large\nac: 8\nhp: 11\nstats: [19, 8, 10, 1, 8, "
    "3]\ncr: 1/2\n"
    f'actions:\n  - name: Bite\n    desc: "{_BITE}"\n```',
    "a page": "Bog eel\nLarge beast, unaligned\nArmor Class 8\nHit Points 11 (2d10)\nSpeed 30 "
    "ft.\n\nSTR\n19 (+4)\n\n"
    f"Senses darkvision 60 ft.\nChallenge 1/2 (100 XP)\n\nActions\nBite. {_BITE}",
}

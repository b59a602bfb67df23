"""What marks a text as written for a programmer."""

import re

_JARGON = re.compile(
    r"""
      `                                                 # Code.
    | \b[a-z0-9]+_[a-z0-9_]+\b                          # A field's name.
    | \b(?:None|True|False|null|NaN|undefined)\b(?![ ]of|,[ ][A-Z])   # But not the choice None, among others.
    | \b(?:int|str|float|bool|dict|tuple|array|object|struct|enum|regex)\b | \b[A-Z]\w+Error\b   # A type.
    | \$\. | \w\[\d*\] | \b[a-z]{2,}\.[a-z]{2,}\(                                                # A path.
    | [<>]= | \^\[ | \\[A-Za-z] | [{}]                                                           # A pattern.
    | \d{3,}/\d{3,}                                     # A fraction that nobody can read.
    """,
    re.VERBOSE,
)


def jargon_in(text: str) -> list[str]:
    return _JARGON.findall(text)

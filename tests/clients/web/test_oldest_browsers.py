"""What the oldest browsers that the manual names cannot read, and no browser at hand would object to."""

import re

import pytest

from overbear_clients.cli.serve import WEB_FOLDER

TOO_NEW = {
    # Safari before 16.4 throws at these.
    "a lookbehind": ("js", r"\(\?<[=!]"),
    "a static block": ("js", r"\bstatic \{"),
    "a later method": (
        "js",
        r"\.(toSorted|toReversed|toSpliced|checkVisibility|showPopover|isSubsetOf)\("
        r"|\b(Object|Map)\.groupBy|Promise\.withResolvers|Array\.fromAsync|AbortSignal\.any|URL\.(canP|p)arse",
    ),
    "a range in a media query": ("css", r"@media[^{]*[<>]"),
    "nesting, or a later colour function": ("css", r"(?m)^\s*&|color-mix\(|light-dark\("),
    # iOS greys out every file whose extension is listed and unknown to it.
    "a file picker's filter": ("[jh]*", r"\baccept(: |=)\""),
}


@pytest.mark.parametrize(("extension", "pattern"), TOO_NEW.values(), ids=TOO_NEW)
def test_the_pages_do_without(extension, pattern):
    files = list(WEB_FOLDER.rglob(f"*.{extension}"))
    assert files
    assert [file.name for file in files if re.search(pattern, file.read_text("utf-8"))] == []

"""Files of house rules, as people save them."""

import re

from overbear_domain.refusal import invalid
from overbear_server.files.text import NotText, decode, unfenced


def read_house_rules(content: bytes) -> str:
    """The TOML in a file. Raises `Refused`."""
    try:
        text, _ = decode(content)
    except NotText as problem:
        raise invalid(f"The file of house rules {problem}. Save it as plain text.") from None
    # TOML allows neither a lone CR nor the no-break spaces that come with text copied from a web page.
    return unfenced(re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " "))

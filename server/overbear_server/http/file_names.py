"""What a download is called."""

import unicodedata
from urllib.parse import quote

_STEM_BYTES = 200
"""File systems take 255, and a browser may add a number and an ending of its own."""


def attachment(name: str, ending: str) -> str:
    """A Content-Disposition. By RFC 6266, a client that cannot read `filename*` falls back on `filename`."""
    stem = _stem(name)
    letters = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    header = f'attachment; filename="{_stem(letters)}{ending}"'
    return header if stem.isascii() else f"{header}; filename*=UTF-8''{quote(stem)}{ending}"


def _stem(name: str) -> str:
    """Its words, in any script. A mark belongs to the letter before it, as a Hindi vowel does."""
    kept = " "
    for each in name.lower():
        kept += each if each.isalnum() or (unicodedata.category(each)[0] == "M" and kept[-1] != " ") else " "
    stem = "-".join(kept.split())
    return stem.encode()[:_STEM_BYTES].decode(errors="ignore").rstrip("-") or "fight"

"""A picture's id is its digest, so a log that names a picture pins it. docs/audit.md specifies this."""

import re
from base64 import b64encode
from hashlib import sha256

PICTURE_ID = "[0-9a-f]{64}"

_NAMING = re.compile(rb'image"(?::|,"value":)"(%b)"' % PICTURE_ID.encode())


def picture_id(salt: str, small: bytes, full: bytes) -> str:
    """The salt keeps someone who owns the same file from working it out."""
    return id_of_text(salt, b64encode(small).decode(), b64encode(full).decode())


def id_of_text(salt: str, small: str, full: str) -> str:
    """From the two sizes in base64, as an export holds them."""
    return sha256(f"{salt}|{small}|{full}".encode()).hexdigest()


def pictures_named(json: bytes) -> list[str]:
    """The value of every field called `image` in compact JSON, and of every patch to one."""
    return [id.decode() for id in _NAMING.findall(json)]

"""What becomes of an uploaded file: a picture to keep, and the rest of the answer to its sender."""

import secrets
from io import BytesIO
from typing import IO

from overbear_domain.log.pictures import picture_id
from overbear_domain.refusal import invalid
from overbear_domain.values import Message
from overbear_server.files.pictures import hex_walls, universal_vtt
from overbear_server.files.pictures.encoding import encode
from overbear_server.files.pictures.universal_vtt import Plan
from overbear_server.store import Picture


def read_upload(file: IO[bytes], owner: str, is_portrait: bool, has_hexes: bool) -> tuple[Picture, Message]:
    """Raises `Refused`."""
    if not (beginning := file.read(1024)):
        raise invalid("That file is empty.")
    file.seek(0)
    plan = None
    if not is_portrait and universal_vtt.is_json(beginning):
        content, plan = universal_vtt.read(file.read())
        file = BytesIO(content)
    encoded, salt = encode(file, is_portrait=is_portrait), secrets.token_hex(16)
    picture = Picture(picture_id(salt, encoded.small, encoded.full), owner, salt, encoded.small, encoded.full)
    answer: Message = {"width": encoded.width, "height": encoded.height}
    if plan is not None:
        laid, notes = _on_hexes(plan) if has_hexes else ({}, ["Here a map is a backdrop, without its walls."])
        answer |= {"command": {"do": "map", "image": picture.id, **laid}, "notes": notes}
    return picture, answer


def _on_hexes(plan: Plan) -> tuple[Message, list[str]]:
    corner, board = -hex_walls.FIRST_CENTRE, hex_walls.board_for(plan)
    laid = {"x": corner.real, "y": corner.imag, "width": plan.width, "height": plan.height, "board": board}
    notes = []
    if board["walls"]:
        notes.append("A wall fills whole hexes here, so look over the narrow places.")
    if hex_walls.hexes_across(plan) != (board["columns"], board["rows"]):
        most = hex_walls.MOST_HEXES
        notes.append(f"A board has {most} hexes each way at most, so it covers the top left of this map.")
    return laid, notes

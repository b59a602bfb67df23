"""Pictures made on the spot, and their uploading."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random

from PIL import Image

from tests.support.raw_client import fetch

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def flag(width=60, height=40):
    """Blue, with a red top left quarter, which shows which way up it is."""
    image = Image.new("RGB", (width, height), BLUE)
    image.paste(RED, (0, 0, width // 2, height // 2))
    return image


def noise(side, seed=0):
    """It cannot be compressed."""
    return Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side))


def opened(content):
    return Image.open(BytesIO(content))


def universal_vtt(width, height, walls=(), doors=(), origin=(0, 0), **more):
    """`walls` are lists of (x, y), and `doors` are (start, end, is it closed), from the picture's corner."""

    def point(at):
        return {"x": at[0] + origin[0], "y": at[1] + origin[1]}

    size = {"map_origin": point((0, 0)), "map_size": {"x": width, "y": height}, "pixels_per_grid": 8}
    file = {
        "format": 0.3,
        "resolution": size,
        "line_of_sight": [[*map(point, wall)] for wall in walls],
        "portals": [{"bounds": [point(start), point(end)], "closed": closed} for start, end, closed in doors],
        "image": b64encode(saved(flag(8 * width, 8 * height))).decode(),
    }
    return json.dumps(file | more).encode()


def post_picture(fight, content, token="gm", query="", server=None):
    """Gives the status and the body. `token` is one, or the name of a link."""
    bearer = f"Bearer {fight.tokens.get(token, token)}"
    path = f"/f/{fight.id}/images{query}"
    status, _, body = fetch(server or fight.server, path, "POST", content, Authorization=bearer)
    return status, body.decode()


def upload(fight, content=None, token="gm", query=""):
    status, body = post_picture(fight, content or saved(flag()), token, query)
    assert status == 201, body
    return json.loads(body)


def picture_in(server, fight_id, id):
    """None if it is not there."""
    status, _, body = fetch(server, f"/f/{fight_id}/images/{id}")
    assert status in (200, 404), body
    return body if status == 200 else None

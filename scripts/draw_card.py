"""Draws the picture on a pasted link's card: `python -m scripts.draw_card`."""

from math import cos, radians, sin, sqrt
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from overbear_server.http.unfurling import HEIGHT, PICTURE, WIDTH

TARGET = Path(__file__).parents[1] / "clients/overbear_clients/web" / Path(PICTURE).name
SCALE = 3  # It is drawn large and then shrunk, for smooth edges.
RADIUS = 105
PAPER, LINE, INK, GOLD, BLUE, RED = "#f6f1e4", "#ddd3bc", "#27221b", "#e3a82b", "#235a94", "#a8391f"

Point = tuple[float, float]


def centre(column: int, row: int) -> Point:
    return SCALE * (40 + 1.5 * RADIUS * column), SCALE * sqrt(3) * RADIUS * (row - 0.1 - column % 2 / 2)


def corners(around: Point, radius: float, count: int = 6, first: float = 0) -> list[Point]:
    angles = [radians(first + 360 * each / count) for each in range(count)]
    return [(around[0] + SCALE * radius * cos(a), around[1] + SCALE * radius * sin(a)) for a in angles]


def draw() -> Image.Image:
    image = Image.new("RGB", (SCALE * WIDTH, SCALE * HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    for column in range(4, 9):
        for row in range(5):
            pen.polygon(corners(centre(column, row), RADIUS), outline=LINE, width=2 * SCALE)
    pusher, pushed, behind = centre(4, 2), centre(5, 2), centre(6, 1)
    pen.polygon(corners(behind, RADIUS - 8), fill=GOLD)
    pen.line([pushed, behind], fill=INK, width=16 * SCALE)
    pen.polygon(corners(behind, 44, 3, first=-30), fill=INK)
    for token in (pusher, pushed):
        pen.circle(token, 76 * SCALE, fill="white", outline=INK, width=7 * SCALE)
    pen.circle(pusher, 56 * SCALE, fill=BLUE)
    pen.polygon(corners(pushed, 60, 4), fill=RED)
    title, motto = (ImageFont.load_default(SCALE * size) for size in (108, 44))
    pen.text((60 * SCALE, 310 * SCALE), "Overbear", INK, title, anchor="ls", stroke_width=2 * SCALE)
    pen.text((64 * SCALE, 385 * SCALE), "A table for fights", INK, motto, anchor="ls")
    return image.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS).quantize(64)


if __name__ == "__main__":
    draw().save(TARGET, optimize=True)

"""A Universal VTT file's walls keep in what they should, and its doors and passages let through."""

import json
from io import BytesIO
from random import Random

import pytest

from overbear_domain.refusal import Refused
from overbear_domain.rulesets.hex.map import Map, label
from overbear_server.files.pictures.hex_walls import centre_of
from overbear_server.files.pictures.uploads import read_upload
from tests.support.pictures import universal_vtt


def read(content, has_hexes=True):
    return read_upload(BytesIO(content), "gm", False, has_hexes)[1]


def board_of(content):
    return read(content)["command"]["board"]


def reached(board, x, y, through_doors):
    """The centres of the hexes that can be walked to from the floor nearest to this point."""
    solid = frozenset([*board["walls"], *(() if through_doors else board["doors"])])
    hexes = {label(c + 1, r + 1) for c in range(board["columns"]) for r in range(board["rows"])} - solid
    start = min(hexes, key=lambda hex: abs(centre_of(hex) - complex(x, y)))
    return [centre_of(hex) for hex, _ in Map(board["columns"], board["rows"], solid).walk([start], ())]


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


@pytest.mark.parametrize("gap", [0.4, 1, 2])
@pytest.mark.parametrize("is_upright", [True, False])
def test_two_rooms_are_joined_by_their_door_and_by_nothing_else(gap, is_upright):
    def turned(point):
        return point if is_upright else point[::-1]

    for wall_at in (5, 6, 7, 8, 9, 10.5):
        for door_at in (4, 5, 6.5, 7, 8, 9):
            top, bottom = (wall_at, door_at), (wall_at, door_at + gap)
            walls = [box(1, 1, 14, 14), [(wall_at, 1), top], [bottom, (wall_at, 14)]]
            walls = [[*map(turned, wall)] for wall in walls]
            door = (turned(top), turned(bottom), True)
            board = board_of(universal_vtt(15, 15, walls, [door], origin=(2, -7)))
            assert set(board["doors"].values()) == {False}
            shut, open = (reached(board, 3, 3, through) for through in (False, True))
            assert max(at.real if is_upright else at.imag for at in shut) <= wall_at
            assert max(at.real if is_upright else at.imag for at in open) > 12
            assert all(1 <= at.real <= 14 and 1 <= at.imag <= 14 for at in open)


@pytest.mark.parametrize("offset", range(3, 16))
def test_a_passage_one_square_wide_stays_open_round_a_corner(offset):
    near, far = offset, offset + 1
    outline = [(near, 1), (far, 1), (far, near), (19, near), (19, far), (near, far), (near, 1)]
    centres = reached(board_of(universal_vtt(20, 20, [outline])), near + 0.5, 2.5, True)
    assert max(at.real for at in centres) > 17.5
    assert all(near <= at.real <= far or near <= at.imag <= far for at in centres)


def test_a_pillar_fills_its_own_hex_and_solid_rock_gives_way_to_the_rooms_beside_it():
    x, y = (centre := centre_of("0505")).real, centre.imag
    assert board_of(universal_vtt(9, 9, [box(x - 0.3, y - 0.3, x + 0.3, y + 0.3)]))["walls"] == ["0505"]
    walls = board_of(universal_vtt(14, 9, [box(2, 2, 6, 7), box(7, 2, 12, 7)]))["walls"]
    assert [
        at for at in map(centre_of, walls) if 2 < at.imag < 7 and (2 < at.real < 6 or 7 < at.real < 12)
    ] == []


def test_no_closed_outline_has_a_chink():
    random = Random(0)
    for _ in range(40):
        corners = [(2, 2), (10, 1), (18, 2), (19, 10), (18, 18), (10, 19), (2, 18), (1, 10)]
        outline = [(x + random.randint(-1, 1) / 4, y + random.randint(-1, 1) / 4) for x, y in corners]
        centres = reached(board_of(universal_vtt(22, 22, [[*outline, outline[0]]])), 10, 10, True)
        assert len(centres) > 250 and all(at.real < 19.5 and at.imag < 19.5 for at in centres)


def test_it_brings_its_scale_and_an_open_door_stays_open():
    answer = read(universal_vtt(10, 6, [[(5, 0), (5, 2)], [(5, 3), (5, 6)]], [((5, 2), (5, 3), False)]))
    command = answer["command"]
    assert [command[name] for name in ("x", "y", "width", "height")] == [-0.5, -0.75, 10, 6]
    assert (command["board"]["columns"], command["board"]["rows"]) == (11, 6)
    assert set(command["board"]["doors"].values()) == {True}


def test_a_map_larger_than_any_board_says_so_and_a_backdrop_has_no_walls():
    assert "top left" in read(universal_vtt(120, 3))["notes"][0]
    assert read(universal_vtt(5, 5, [box(1, 1, 4, 4)]), has_hexes=False)["command"].keys() == {"do", "image"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_is_read_as_windows_saves_it(encoding):
    clean = universal_vtt(8, 8, [box(1, 1, 6, 6)])
    text = json.dumps(json.loads(clean) | {"software": "Donjon é"}, indent=2, ensure_ascii=False)
    assert board_of(f"\n{text}\n".replace("\n", "\r\n").encode(encoding)) == board_of(clean)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (universal_vtt(4, 4)[:-30], "cut short"),
        (universal_vtt(4, 4, image=""), "no picture in it"),
        (universal_vtt(4, 4, image="bm90IG9uZQ=="), "not a picture"),
        (universal_vtt(4, 4, image="é"), "damaged"),
        (universal_vtt(4, 4, resolution={"map_size": {"x": 0, "y": 4}}), "Universal VTT"),
        (b'{"name": "Orc"}', "Universal VTT"),
        (universal_vtt(4, 4, [[(0, 0), (900_000, 0)]]), "200,000 pieces of wall"),
        (b'{"lights": ' + b"[" * 100_000, "damaged"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        read(content)

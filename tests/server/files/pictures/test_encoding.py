"""Whatever is uploaded is kept as a clean, upright WebP, or refused in words."""

import struct
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from overbear_domain.refusal import Refused
from overbear_server import limits
from overbear_server.files.pictures.encoding import FORMATS, check_as_kept, encode
from tests.support.pictures import BLUE, RED, flag, noise, opened, saved


def kept(content, is_portrait=False):
    encoded = encode(BytesIO(content), is_portrait=is_portrait)
    full = opened(encoded.full)
    assert (full.format, full.size) == ("WEBP", (encoded.width, encoded.height))
    check_as_kept(encoded.full)
    check_as_kept(encoded.small)
    return full, opened(encoded.small)


def refusal(content):
    with pytest.raises(Refused) as refused:
        kept(content)
    return refused.value.message


def looks_like(pixel, colour):
    return all(abs(one - other) < 30 for one, other in zip(pixel, colour, strict=True))


def corners(image):
    """Which are red, clockwise from the top left."""
    right, bottom, image = image.width - 3, image.height - 3, image.convert("RGB")
    return [looks_like(image.getpixel(at), RED) for at in ((2, 2), (right, 2), (right, bottom), (2, bottom))]


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_read_and_half_of_it_is_refused(format):
    full, _ = kept(saved(flag(), format))
    assert (full.size, corners(full)) == ((60, 40), [True, False, False, False])
    whole = saved(noise(128), format)
    assert "part of one" in (message := refusal(whole[: len(whole) // 2])) or "cut short" in message


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "AVIF", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
def test_a_photo_is_turned_upright_and_loses_its_place_and_maker(format, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, "Pocketcam"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    upright = ImageOps.exif_transpose(opened(saved(flag(), "JPEG", exif=exif)))
    photo = saved(flag(), format, exif=exif.tobytes(), xmp=b"<x>Pocketcam</x>")
    encoded = encode(BytesIO(photo + b"<script>Pocketcam</script>" * (format == "JPEG")), is_portrait=True)
    for content in (encoded.full, encoded.small):
        assert (opened(content).size, corners(opened(content))) == (upright.size, corners(upright))
        assert b"Pocketcam" not in content and not opened(content).getexif()


def test_every_kind_of_pixel_keeps_its_colour_and_transparency():
    assert looks_like(kept(saved(flag().convert("CMYK"), "JPEG"))[0].getpixel((50, 30)), BLUE)
    assert looks_like(kept(saved(Image.new("I;16", (8, 8), 0x8000)))[0].getpixel((4, 4)), (128, 128, 128))
    assert looks_like(kept(saved(Image.new("1", (8, 8), 1)))[0].getpixel((4, 4)), (255, 255, 255))
    palette = flag().quantize(2)
    for clear in (saved(palette, transparency=palette.getpixel((50, 30))), saved(Image.new("LA", (60, 40)))):
        assert kept(clear)[0].getpixel((50, 30))[3] == 0


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"#XYZ").replace(b"bXYZ", b"rXYZ").replace(b"#XYZ", b"bXYZ")
    assert corners(kept(saved(flag(), icc_profile=red_for_blue))[0]) == [False, True, True, True]
    assert corners(kept(saved(flag(), icc_profile=b"broken"))[0]) == [True, False, False, False]


@pytest.mark.parametrize(
    ("size", "is_portrait", "full", "small"),
    [
        ((3000, 1500), True, (768, 384), (256, 128)),
        ((3000, 1500), False, (2828, 1414), (512, 256)),
        ((2100, 4200), False, (2000, 4000), (256, 512)),
        ((20_000, 1), False, (16_383, 1), (512, 1)),
    ],
)
def test_it_is_scaled_down_but_a_map_stays_2000_wide(monkeypatch, size, is_portrait, full, small):
    monkeypatch.setattr(limits, "MAP_PIXELS", 4_000_000)
    assert [each.size for each in kept(saved(flag(*size), "JPEG"), is_portrait)] == [full, small]


def test_one_that_comes_to_too_many_bytes_is_scaled_down_until_it_fits(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_BYTES", 20_000)
    assert 100 < kept(saved(noise(400)))[0].width < 400


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    header = b"IHDR" + struct.pack("!II", side, side) + bytes([8, 6, 0, 0, 0])
    tiny = saved(flag())
    bomb = tiny[:12] + header + struct.pack("!I", zlib.crc32(header)) + tiny[33:]
    assert "120 million pixels" in refusal(bomb)


@pytest.mark.parametrize(
    "content",
    [b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"%!PS-Adobe-3.0\n%%BoundingBox: 0 0 9 9", b"%PDF-1.7"],
)
def test_what_is_no_picture_is_refused(content):
    assert "not a picture" in refusal(content)


@pytest.mark.parametrize("format", FORMATS)
def test_a_garbled_picture_is_kept_or_refused_and_nothing_else(format):
    random, whole = Random(format), saved(flag(), format)
    outcomes = set()
    for _ in range(40):
        garbled = bytearray(whole)
        for _ in range(4):
            garbled[random.randrange(len(whole))] = random.randrange(256)
        try:
            outcomes.add(kept(bytes(garbled), is_portrait=True)[0].format)
        except Refused as refused:
            outcomes.add(refused.code)
    assert outcomes <= {"WEBP", "invalid"}


@pytest.mark.parametrize(
    "content",
    [saved(flag()), saved(flag(), "WEBP", xmp=b"<x/>"), saved(flag(), "WEBP") + b"more"],
    ids=["PNG", "metadata", "a tail"],
)
def test_an_import_may_hold_only_pictures_as_they_are_kept(content):
    with pytest.raises(Refused):
        check_as_kept(content)

"""From an uploaded picture to the two WebP files that are kept: upright, in sRGB, and with no metadata."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import IO

from msgspec import Struct
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from overbear_domain.refusal import Refused, invalid
from overbear_server import limits

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP")
"""No other decoder is given a stranger's bytes. Pillow would hand PostScript to Ghostscript, for one."""

PORTRAIT_SIDE, SMALL_PORTRAIT_SIDE = 768, 256
SMALL_MAP_SIDE = 512
LEAST_MAP_WIDTH = 2_000
LONGEST_WEBP_SIDE = 16_383

_ON_ITS_SIDE = (5, 6, 7, 8)
"""Of the Exif orientations."""

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = limits.UPLOAD_PIXELS  # Pillow warns past this, and refuses past twice as many.


class Encoded(Struct, frozen=True):
    small: bytes
    full: bytes
    width: int
    height: int


def encode(file: IO[bytes], *, is_portrait: bool) -> Encoded:
    """Raises `Refused`."""
    with _explaining_failures(), Image.open(file, formats=FORMATS) as image:
        picture = _decoded(image, is_portrait)
    while len(full := _webp(picture, quality=82)) > limits.PICTURE_BYTES:  # It is all grain.
        picture = picture.resize(_scaled(picture.size, 0.95 * math.sqrt(limits.PICTURE_BYTES / len(full))))
    width, height = picture.size
    picture.thumbnail((side := SMALL_PORTRAIT_SIDE if is_portrait else SMALL_MAP_SIDE, side))
    return Encoded(_webp(picture, quality=80 if is_portrait else 55), full, width, height)


def check_as_kept(content: bytes) -> None:
    """For a picture in an import, which its digest keeps us from encoding afresh. Raises `Refused`."""
    with _explaining_failures(), Image.open(BytesIO(content), formats=["WEBP"]) as image:
        is_small = image.width * image.height <= LEAST_MAP_WIDTH * LONGEST_WEBP_SIDE
        is_bare = image.info.keys().isdisjoint({"exif", "xmp", "icc_profile"})
        is_alone = int.from_bytes(content[4:8], "little") + 8 == len(content) <= limits.PICTURE_BYTES
        if not (is_small and is_bare and is_alone) or getattr(image, "is_animated", False):
            raise invalid("That is not a picture as Overbear keeps them.")
        image.load()


@contextmanager
def _explaining_failures() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Refused, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise invalid("That is not a picture, or only part of one. Use a JPEG, PNG, WebP or HEIC.") from None
    except Exception:  # Decoders fail on bad data with errors of every kind.
        raise invalid("That picture is damaged or cut short. Save it again, and upload that.") from None


def _decoded(image: Image.Image, is_portrait: bool) -> Image.Image:
    as_stored = image.size
    # A JPEG can be read at a fraction of its size. This leaves enough, whichever way up it turns out to be.
    image.draft(None, _scaled(as_stored, _scale(min(as_stored), max(as_stored), is_portrait)))
    if image.width * image.height > limits.UPLOAD_PIXELS:
        raise _too_many_pixels()
    image.load()
    profile, exif = image.info.get("icc_profile"), image.getexif()
    orientation = exif.get(ExifTags.Base.Orientation)
    width, height = as_stored[::-1] if orientation in _ON_ITS_SIDE else as_stored
    size = _scaled(as_stored, _scale(width, height, is_portrait))
    picture = _in_srgb(
        _with_smooth_tones(image).resize(size, Image.Resampling.LANCZOS, reducing_gap=3), profile
    )
    # Only the orientation goes on, since the rest of a phone's Exif can be too faulty to be written again.
    picture.info = {}
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _scale(width: int, height: int, is_portrait: bool) -> float:
    """Never up. A tall map keeps a width at which it can still be read."""
    if is_portrait:
        return min(1, PORTRAIT_SIDE / max(width, height))
    wanted = max(math.sqrt(limits.MAP_PIXELS / (width * height)), LEAST_MAP_WIDTH / width)
    return min(1, wanted, LONGEST_WEBP_SIDE / max(width, height))


def _scaled(size: tuple[int, int], scale: float) -> tuple[int, int]:
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _with_smooth_tones(image: Image.Image) -> Image.Image:
    """In a mode of eight bits a channel that can be resampled."""
    if image.mode.startswith("I"):  # Greys of 16 bits, which a plain conversion would clip to white.
        return image.point(lambda grey: grey / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else image.mode if image.mode in ("L", "CMYK") else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A phone's colours are wider than sRGB, and would look dull with their profile simply dropped."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # A browser too ignores a profile that it cannot use.
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)


def _webp(picture: Image.Image, quality: int) -> bytes:
    """Method 2 is twice as quick as the default, for a few bytes in a hundred."""
    picture.save(written := BytesIO(), "WEBP", quality=quality, method=2)
    return written.getvalue()


def _too_many_pixels() -> Refused:
    most = limits.UPLOAD_PIXELS // 10**6
    return invalid(f"A picture may have {most} million pixels, or {2 * most} as a JPEG. Scale it down first.")

"""Opening a picture that nobody has vouched for."""

import io
import mmap
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element

from defusedxml import ElementTree
from PIL import Image, ImageFile, UnidentifiedImageError

from collection.errors import Refused
from collection.sources import limits
from collection.sources.picture_files.paths import HEIC, RAW

PREVIEW_ENOUGH = 1500  # pixels on the longer side
_PREVIEW_TRIES = 200
_JPEG_START = re.compile(rb"\xff\xd8\xff[\xc4\xdb\xe0-\xef\xfe]")
# Illustrator names its namespaces and styles with entities. Only one that holds others can explode.
_PLAIN_ENTITY = re.compile(rb'<!ENTITY\s+[\w.-]+\s+"[^"&%<]{0,300}"\s*>')

Image.MAX_IMAGE_PIXELS = limits.PIXELS


@contextmanager
def damage_refused() -> Iterator[None]:
    """Turn whatever a decoder raises into a reason. They raise anything, from KeyError to struct.error."""
    warnings.filterwarnings("ignore", module=r"PIL\.")
    try:
        yield
    except Refused:
        raise
    except PermissionError as error:
        raise Refused("no permission to read it") from error
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except Exception as error:
        raise Refused("damaged, or not a picture") from error


def open_raster(file: Path | io.BytesIO, suffix: str = "") -> ImageFile.ImageFile:
    """Read a picture's header. For a camera's RAW file, this is its largest embedded preview."""
    try:
        image = _preview(file) if suffix in RAW and isinstance(file, Path) else Image.open(file, formats=_formats())
    except UnidentifiedImageError:
        if suffix in HEIC and "HEIF" not in _formats():
            raise Refused("HEIC needs the package pillow-heif") from None
        raise
    if image.width * image.height > limits.PIXELS:
        image.close()
        raise _too_large()
    return image


def read_xml(path: Path) -> Element:
    if path.stat().st_size > limits.METADATA_BYTES:
        raise Refused(f"larger than the limit of {limits.METADATA_BYTES >> 20} MB")
    return parse_xml(path.read_bytes())


def parse_xml(data: bytes) -> Element:
    plain = b"\0" not in data[:4] and data.count(b"<!ENTITY") == len(_PLAIN_ENTITY.findall(data)) > 0
    root: Element = ElementTree.fromstring(data.lstrip(), forbid_entities=not plain)
    return root


@contextmanager
def mapped(path: Path) -> Iterator[mmap.mmap]:
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        yield data


def _too_large() -> Refused:
    return Refused(f"more than the limit of {limits.PIXELS // 10**6} megapixels")


@cache
def _formats() -> tuple[str, ...]:
    """Only these: some of Pillow's other decoders start outside programs."""
    formats = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "AVIF")
    with suppress(ImportError):
        from pillow_heif import register_heif_opener

        register_heif_opener()
        return (*formats, "HEIF")
    return formats


def _preview(path: Path) -> ImageFile.ImageFile:
    """Every maker lays its files out differently, but all embed plain JPEGs, which can be found by their start."""
    best, best_side = 0, 0
    with mapped(path) as data:
        position = 0
        for _ in range(_PREVIEW_TRIES):
            if best_side >= PREVIEW_ENOUGH or not (found := _JPEG_START.search(data, position)):
                break
            position = found.end()
            if (side := _jpeg_side(data, found.start())) > best_side:
                best, best_side = found.start(), side
        if not best_side:
            raise Refused("a RAW file without a preview")
        return Image.open(io.BytesIO(data[best : best + limits.METADATA_BYTES // 2]), formats=["JPEG"])


def _jpeg_side(data: mmap.mmap, start: int) -> int:
    """Return the longer side of an ordinary JPEG, and 0 for anything else, such as losslessly packed sensor data."""
    position = start + 2
    while (segment := data[position : position + 9])[:1] == b"\xff" and segment[1:2] not in b"\xc3\xda":
        if segment[1] in b"\xc0\xc1\xc2":
            return max(int.from_bytes(segment[5:7]), int.from_bytes(segment[7:9]))
        position += 2 + int.from_bytes(segment[2:4])
    return 0

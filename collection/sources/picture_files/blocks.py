"""Getting the raw EXIF, IPTC and XMP blocks out of each kind of file, without decoding a pixel."""

import hashlib
import io
import mmap
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image, ImageFile, IptcImagePlugin

from collection.errors import Refused
from collection.sources import limits
from collection.sources.picture_files.opening import mapped, open_raster
from collection.sources.picture_files.paths import RAW

ORIENTATION, MAKE, MODEL, ARTIST, XMP, EXIF_FOLDER, TAKEN = 0x0112, 0x010F, 0x0110, 0x013B, 700, 0x8769, 0x9003
XP_TITLE, XP_AUTHOR, XP_KEYWORDS = 0x9C9B, 0x9C9D, 0x9C9E
_WANTED = (ORIENTATION, MAKE, MODEL, ARTIST, XMP, XP_TITLE, XP_AUTHOR, XP_KEYWORDS)
_IPTC, _IPTC_DIGEST = 0x0404, 0x0425  # Photoshop's resources
_TIFF_PARTS = ((273, 279), (324, 325))  # offsets and lengths of strips, and of tiles
_SAMPLED = 4096  # bytes


@dataclass
class Blocks:
    size: tuple[int, int]  # as stored, before turning
    exif: dict[int, Any] = field(default_factory=dict)
    iptc: dict[tuple[int, int], Any] = field(default_factory=dict)
    xmp: bytes = b""
    iptc_is_newer: bool = False
    pixels: bytes = b""  # a sample of the picture data, which tagging leaves alone
    damaged: bool = False  # some of the metadata


def read_blocks(path: Path, suffix: str) -> Blocks:
    with open_raster(path, suffix) as image, mapped(path) as data:
        blocks = Blocks(image.size, xmp=image.info.get("xmp") or b"")
        if suffix in RAW:
            blocks.pixels = data[-_SAMPLED:]
        elif image.format == "PNG":
            _walk_png(data, image, blocks)
        else:
            blocks.pixels = _check_whole(data, image)
        try:
            _read_exif_and_iptc(image, blocks)
            if suffix in RAW:
                blocks.exif |= raw_exif(data)
        except Exception:  # a picture is still worth having without its metadata
            blocks.damaged = True
    xmp = blocks.exif.pop(XMP, b"")
    blocks.xmp = blocks.xmp or (xmp if isinstance(xmp, bytes) else b"")
    return blocks


def raw_exif(data: mmap.mmap) -> dict[int, Any]:
    """Read a RAW file's own EXIF. Most are TIFF files, some with another signature; a CR3 holds two small ones."""
    if data[:2] in (b"II", b"MM"):
        return _wanted(_tiff((b"II*\0" if data[:2] == b"II" else b"MM\0*") + data[4 : 2**20]))
    found: dict[int, Any] = {}
    for box in (b"CMT1", b"CMT2"):
        if (start := data.find(box, 0, 2**16)) > 0:
            found |= _wanted(_tiff(data[start + 4 : start + 2**16]))
    return found


def _tiff(data: bytes) -> Image.Exif:
    exif = Image.Exif()
    exif.load_from_fp(io.BytesIO(data))
    return exif


def _wanted(exif: Image.Exif) -> dict[int, Any]:
    found = {tag: exif[tag] for tag in (*_WANTED, TAKEN) if tag in exif}
    if EXIF_FOLDER in exif and (taken := exif.get_ifd(EXIF_FOLDER).get(TAKEN)):
        found[TAKEN] = taken
    return found


def _read_exif_and_iptc(image: ImageFile.ImageFile, blocks: Blocks) -> None:
    # The base class's method, since that for PNG would decode the whole picture to look for EXIF behind it.
    blocks.exif = _wanted(Image.Image.getexif(image))
    if image.format == "TIFF":
        blocks.size = (image.getexif()[256], image.getexif()[257])  # `size` is already turned
    blocks.iptc = IptcImagePlugin.getiptcinfo(image) or {}
    resources = image.info.get("photoshop") or {}
    if _IPTC in resources and _IPTC_DIGEST in resources:
        digest = hashlib.md5(resources[_IPTC], usedforsecurity=False).digest()
        blocks.iptc_is_newer = digest != resources[_IPTC_DIGEST]


def _check_whole(data: mmap.mmap, image: ImageFile.ImageFile) -> bytes:
    """Refuse a file that was cut short, and return the end of its picture data."""
    start, end = 0, len(data)
    if image.format in {"JPEG", "MPO"}:
        start = _jpeg_scan_start(data)
        end = data.rfind(b"\xff\xd9", start)
    elif image.format == "TIFF":
        tags = image.getexif()
        for offsets, lengths in _TIFF_PARTS:
            if offsets in tags and lengths in tags:
                start, length = (
                    value[-1] if type(value) is tuple else value for value in (tags[offsets], tags[lengths])
                )
                end = start + length
    if not 0 <= end <= len(data):
        raise Refused("cut short")
    return data[max(start, end - _SAMPLED) : end] + str(end - start).encode()


def _jpeg_scan_start(data: mmap.mmap) -> int:
    position = 2
    while data[position : position + 1] == b"\xff" and data[position + 1] != 0xDA:
        position += 1 if data[position + 1] == 0xFF else 2 + int.from_bytes(data[position + 2 : position + 4])
    return position


def _walk_png(data: mmap.mmap, image: ImageFile.ImageFile, blocks: Blocks) -> None:
    """Find the metadata that stands behind the pixels, where Pillow looks only after decoding them."""
    position = 8
    while (kind := data[position + 4 : position + 8]) != b"IEND":
        start, end = position + 8, position + 8 + int.from_bytes(data[position : position + 4])
        if end > len(data):
            raise Refused("cut short")
        if kind == b"IDAT":
            blocks.pixels = blocks.pixels[-_SAMPLED:] + data[end : end + 4]  # each chunk's checksum
        elif kind == b"eXIf":
            image.info["exif"] = data[start:end]
        elif kind == b"iTXt" and data[start : start + 18] == b"XML:com.adobe.xmp\0":
            with suppress(zlib.error, IndexError):
                text = data[start + 20 : end].split(b"\0", 2)[2]
                blocks.xmp = zlib.decompressobj().decompress(text, limits.METADATA_BYTES) if data[start + 18] else text
        position = end + 4

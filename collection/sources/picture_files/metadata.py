"""One picture's facts, from fields that may disagree. The order follows the Metadata Working Group."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from collection.errors import Refused
from collection.records import Record
from collection.sources.dates import date_or_none
from collection.sources.encodings import WESTERN, guess_encoding
from collection.sources.picture_files import blocks as tags
from collection.sources.picture_files.blocks import Blocks, read_blocks
from collection.sources.picture_files.opening import damage_refused, parse_xml, read_xml
from collection.sources.picture_files.svg import read_svg, svg_size
from collection.sources.picture_files.xmp import Description, describe


@dataclass
class Metadata:
    descriptions: list[Description]  # the most trusted first
    size: tuple[int, int] | None  # as shown
    fingerprint: int
    camera: str = ""
    warnings: list[str] = field(default_factory=list)

    def record(self, photo_id: str, image: str, more_tags: Sequence[str], auto_tags: bool) -> Record:
        found = self.descriptions
        keywords = next((each.keywords for each in found if each.keywords is not None), [])
        taken = self.taken
        automatic = [str(taken.year) if taken else "", self.camera] if auto_tags else []
        width, height = self.size or (None, None)
        return Record(
            photo_id,
            [*keywords, *more_tags, *automatic],
            title=next((each.title for each in found if each.title), ""),
            owner="; ".join(next((each.creators for each in found if each.creators), [])),
            taken=taken,
            image=image,
            license=next((each.license for each in found if each.license), ""),
            width=width,
            height=height,
            fingerprint=self.fingerprint,
        )

    @property
    def taken(self) -> datetime | None:
        return next(filter(None, (date_or_none(each.taken) for each in self.descriptions if each.taken)), None)


def read_metadata(path: Path, suffix: str, sidecars: Sequence[Path] = ()) -> Metadata:
    """Read a picture, refusing a damaged one. What its sidecars say replaces what it says itself."""
    with damage_refused():
        metadata = _of_svg(path) if suffix == ".svg" else _of_raster(read_blocks(path, suffix))
    for sidecar in reversed(sidecars):
        try:
            with damage_refused():
                metadata.descriptions.insert(0, describe(read_xml(sidecar)))
        except Refused:
            metadata.warnings.append("its sidecar is damaged, and was not read")
    return metadata


def _fingerprint(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


def _of_svg(path: Path) -> Metadata:
    root = read_svg(path)
    size = svg_size(root)
    drawing = [[each.attrib for each in child.iter()] for child in root if not child.tag.endswith("metadata")]
    rounded = (max(1, round(size[0])), max(1, round(size[1]))) if size else None
    return Metadata([describe(root)], rounded, _fingerprint(size, drawing))


def _of_raster(blocks: Blocks) -> Metadata:
    exif, xmp, damaged = blocks.exif, Description(), blocks.damaged
    if blocks.xmp:
        try:
            with damage_refused():
                xmp = describe(parse_xml(blocks.xmp[: blocks.xmp.rfind(b">") + 1]))
        except Refused:
            damaged = True
    iptc = _of_iptc(blocks.iptc)
    # Inside one file an empty field is only an unused one, and lets the next one speak.
    xmp.keywords = xmp.keywords or None
    camera = Description(creators=_list(_text(exif.get(tags.ARTIST))), taken=_text(exif.get(tags.TAKEN)))
    windows = Description(
        keywords=_list(_windows_text(exif.get(tags.XP_KEYWORDS))) or None,
        title=_windows_text(exif.get(tags.XP_TITLE)),
        creators=_list(_windows_text(exif.get(tags.XP_AUTHOR))),
    )
    edited = [Description(title=xmp.title), iptc, xmp] if blocks.iptc_is_newer else [xmp, iptc]
    width, height = blocks.size
    return Metadata(
        [camera, *edited, windows],
        (height, width) if exif.get(tags.ORIENTATION) in (5, 6, 7, 8) else (width, height),
        _fingerprint(blocks.size, blocks.pixels),
        _camera(_text(exif.get(tags.MAKE)), _text(exif.get(tags.MODEL))),
        ["some of its metadata is damaged, and was not read"] if damaged else [],
    )


def _of_iptc(fields: dict[tuple[int, int], Any]) -> Description:
    def texts(number: int) -> list[str]:
        value = fields.get((2, number))
        return [text for text in map(_text, value if isinstance(value, list) else [value]) if text]

    day, clock = "".join(texts(55)[:1]), "".join(texts(60)[:1])[:6]
    taken = f"{day[:4]}-{day[4:6]}-{day[6:]}" + (f" {clock[:2]}:{clock[2:4]}:{clock[4:]}" if len(clock) == 6 else "")
    title, rights = "".join(texts(5)[:1]), "".join(texts(116)[:1])
    return Description(texts(25) or None, title, texts(80), taken if day else "", rights)


def _text(value: object) -> str:
    """Decode an EXIF or IPTC field, in which programs write UTF-8 or Windows' own encoding, whatever they declare."""
    data = value.encode("latin-1", "replace") if isinstance(value, str) else value  # as Pillow decoded it
    if not isinstance(data, bytes):
        return ""
    data = data.partition(b"\0")[0]
    encoding = None if data.isascii() else guess_encoding(data, WESTERN)
    return data.decode(encoding or "utf-8", "replace").strip()


def _windows_text(value: object) -> str:
    data = bytes(value) if isinstance(value, bytes | tuple) else b""
    return data.decode("utf-16-le", "ignore").partition("\0")[0]


def _list(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


def _camera(make: str, model: str) -> str:
    """Make "NIKON D1X" of "NIKON CORPORATION" and "NIKON D1X", and "Apple iPhone 4" of "Apple" and "iPhone 4"."""
    brand = make.partition(" ")[0].rstrip(",")
    repeats = not model or any(word.lower() in model.lower() for word in make.split()[:2])
    return model if repeats else f"{brand} {model}".strip()

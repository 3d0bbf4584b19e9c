"""An SVG's root and size."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from collection.errors import Refused
from collection.sources.picture_files.opening import read_xml

NAMESPACE = "http://www.w3.org/2000/svg"
_LENGTH = re.compile(r"\s*(\d{0,9}\.?\d+)\s*([a-z]*)\s*")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def read_svg(path: Path) -> Element:
    root = read_xml(path)
    if root.tag not in {"svg", f"{{{NAMESPACE}}}svg"}:
        raise Refused("damaged, or not a picture")
    return root


def svg_size(root: Element) -> tuple[float, float] | None:
    """Return the size in pixels: the stated one, else that of the view box."""
    stated, box = [root.get("width", ""), root.get("height", "")], root.get("viewBox", "").replace(",", " ").split()
    for lengths in (stated, box[2:]):
        found = [_LENGTH.fullmatch(length) for length in lengths]
        sides = [float(match[1]) * _PIXELS.get(match[2], 0) for match in found if match]
        if len(sides) == 2 and all(0 < side < 2**31 for side in sides):
            return sides[0], sides[1]
    return None

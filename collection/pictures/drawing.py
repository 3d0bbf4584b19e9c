"""Drawing a picture anew, so that nothing but what is seen leaves the server."""

import base64
import io
import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from PIL import Image, ImageCms

from collection.errors import Refused
from collection.sources.picture_files.blocks import ORIENTATION, raw_exif
from collection.sources.picture_files.opening import damage_refused, mapped, open_raster
from collection.sources.picture_files.paths import RAW
from collection.sources.picture_files.svg import NAMESPACE, read_svg, svg_size

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DRAWN = re.compile(
    r"svg|g|a|defs|symbol|use|switch|style|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath|image"
    r"|linearGradient|radialGradient|stop|pattern|marker|clipPath|mask|filter|fe[A-Z]\w+"
)
_LINK = {"href", "{http://www.w3.org/1999/xlink}href"}
_EMBEDDED = re.compile(r"data:[^,]*;base64,(.*)", re.S)
_OUTSIDE = re.compile(r"""url\(\s*(?!["']?#)[^)]*\)?|@import[^;]*""", re.I)
_EMBEDDED_BOX = (2560, 2560)


def draw(path: Path, suffix: str, box: tuple[int, int]) -> bytes:
    """Return an SVG that only draws, or else an upright JPEG that fits the box."""
    with damage_refused():
        if suffix == ".svg":
            return _plain_svg(read_svg(path))
        with open_raster(path, suffix) as image:
            turn = None
            if suffix in RAW:
                with mapped(path) as data:
                    turn = raw_exif(data).get(ORIENTATION)
            picture = _fitted(image, box, turn)
        if picture.mode == "RGBA":
            picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
        return _encoded(picture)


def _fitted(image: Image.Image, box: tuple[int, int], turn: int | None = None) -> Image.Image:
    if image.format in {"TIFF", "PNG"}:
        image.load()  # which turns a TIFF upright by itself, and finds a PNG's late EXIF
    with suppress(Exception):  # damaged EXIF
        turn = turn or image.getexif().get(ORIENTATION)
    box = box[::-1] if turn in (5, 6, 7, 8) else box
    profile = image.info.get("icc_profile")
    scale = min(1, box[0] / image.width, box[1] / image.height)
    image.draft(None, (max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 256)
    if image.mode not in {"RGB", "CMYK"} or image.has_transparency_data:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail(box, Image.Resampling.LANCZOS)
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            source, screen = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, source, screen, outputMode=mode) or image
    image = image.convert(mode)
    return image.transpose(_TURNS[turn]) if turn in _TURNS else image


def _encoded(picture: Image.Image) -> bytes:
    picture.info = {}  # Pillow would write some of it back
    picture.save(buffer := io.BytesIO(), "PNG" if picture.mode == "RGBA" else "JPEG", quality=84)
    return buffer.getvalue()


def _plain_svg(root: Element) -> bytes:
    size = svg_size(root)
    _keep_drawing(root)
    root.set("xmlns", NAMESPACE)
    if size and "viewBox" not in root.attrib:
        root.set("viewBox", f"0 0 {size[0]:g} {size[1]:g}")
    # Drawings assume paper, and black lines would vanish on a dark page.
    root.set("style", f"background:#fff;{root.get('style', '')}")
    return tostring(root, encoding="unicode").encode()


def _keep_drawing(element: Element) -> None:
    """Keep the listed elements alone, without handlers, editors' notes and references to anything outside."""
    element.tag = _name(element)
    kept: dict[str, str] = {}
    for name, value in element.attrib.items():
        if name in _LINK:
            if target := _target(element.tag, value.strip()):
                kept["href"] = target
        elif name.endswith("namespace}space") or not name.lower().startswith(("on", "{", "data-")):
            kept[name] = _OUTSIDE.sub("none", value)
    element.attrib = kept
    if element.tag == "style":
        element.text = _OUTSIDE.sub("none", element.text or "")
    element[:] = [child for child in element if _DRAWN.fullmatch(_name(child))]
    for child in element:
        _keep_drawing(child)


def _name(element: Element) -> str:
    return element.tag.removeprefix(f"{{{NAMESPACE}}}")


def _target(tag: str, link: str) -> str:
    if link.startswith("#"):
        return link
    if tag == "image" and (embedded := _EMBEDDED.fullmatch(link)):
        # An embedded photo has metadata of its own.
        with suppress(Refused), damage_refused(), open_raster(io.BytesIO(base64.b64decode(embedded[1]))) as image:
            picture = _fitted(image, _EMBEDDED_BOX)
            kind = "png" if picture.mode == "RGBA" else "jpeg"
            return f"data:image/{kind};base64,{base64.b64encode(_encoded(picture)).decode()}"
    return ""

"""An SVG picture in the making, painted from back to front."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from random import Random

from collection.sample.palette import ACCENTS, Palette

_MOTIF = re.compile(r'^<g id="([^"]+)">(.*?)</g>$(?=\n(?:<g id|</svg))', re.MULTILINE | re.DOTALL)
_COLOUR = re.compile("(#[0-9a-f]{6})")


@cache
def motifs() -> dict[str, list[str]]:
    """Return each motif of the art files, cut so that the odd pieces are its colours."""
    art = (file.read_text(encoding="utf-8") for file in (files(__package__) / "art").iterdir())
    return {name: _COLOUR.split(re.sub(r"\n *", "", body)) for text in art for name, body in _MOTIF.findall(text)}


@lru_cache(maxsize=4096)
def _lit(palette: Palette, colour: str, distance: float, accent: str) -> str:
    return palette.role(colour, distance, accent)


class Canvas:
    def __init__(self, width: int, height: int, palette: Palette, random: Random) -> None:
        self.width, self.height, self.palette, self.random = width, height, palette, random
        self._definitions: list[str] = []
        self._shapes: list[str] = []
        self._defined: dict[tuple[str, float, str], int] = {}

    def between(self, low: float, high: float) -> int:
        return int(low + (high - low) * self.random.random())

    def fill(self, colour: str, outline: str, opacity: float = 1) -> None:
        self._shapes.append(f'<path fill="{colour}"{_opacity(opacity)} d="{outline}"/>')

    def stroke(self, colour: str, lines: str, width: float, opacity: float = 1) -> None:
        self._shapes.append(
            f'<path fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
            f'{_opacity(opacity)} d="{lines}"/>'
        )

    def disc(self, colour: str, x: int, y: int, radius: float, opacity: float = 1, squash: float = 1) -> None:
        self._shapes.append(
            f'<ellipse cx="{x}" cy="{y}" rx="{radius:.0f}" ry="{radius * squash:.0f}" fill="{colour}"'
            f"{_opacity(opacity)}/>"
        )

    def scatter(self, count: int, top: float, bottom: float, mark: str = "h0") -> str:
        """Return lines that repeat a mark all over a band. The default mark is a dot."""
        chance, count = self.random.random, count * self.width // 900
        return "".join(
            [f"M{int(self.width * chance())} {int(top + (bottom - top) * chance())}{mark}" for _ in range(count)]
        )

    def band(self, colours: Iterable[str], top: int, bottom: int) -> None:
        """Fill the picture's width with colours that blend downwards."""
        stops, name = list(colours), f"g{len(self._definitions)}"
        blend = "".join(f'<stop offset="{n / (len(stops) - 1):g}" stop-color="{c}"/>' for n, c in enumerate(stops))
        self._definitions.append(f'<linearGradient id="{name}" x2="0" y2="1">{blend}</linearGradient>')
        self.fill(f"url(#{name})", f"M0 {top}H{self.width}V{bottom}H0z")

    def place(
        self, motif: str, x: float, y: float, size: float, distance: float = 0, accent: str = ACCENTS[""], side: int = 1
    ) -> None:
        """Stand a motif on a point, facing right (side 1) or left (-1)."""
        key = (motif, distance, accent)
        if key not in self._defined:
            pieces = motifs()[motif].copy()
            pieces[1::2] = [_lit(self.palette, colour, distance, accent) for colour in pieces[1::2]]
            self._defined[key] = len(self._definitions)
            self._definitions.append(f'<g id="m{self._defined[key]}">{"".join(pieces)}</g>')
        scale = round(size) / 100
        self._shapes.append(
            f'<use href="#m{self._defined[key]}" transform="matrix({side * scale} 0 0 {scale} {int(x)} {int(y)})"/>'
        )

    @contextmanager
    def mirrored(self, waterline: int, opacity: float) -> Iterator[None]:
        """Paint what the block paints, and its reflection."""
        name = f"r{len(self._shapes)}"
        self._shapes.append(f'<g id="{name}">')
        yield
        flip = f"matrix(1 0 0 -.7 0 {waterline * 1.7:.1f})"
        self._shapes.append(f'</g><use href="#{name}" transform="{flip}" opacity="{opacity}"/>')

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}"><defs>{"".join(self._definitions)}</defs>'
            f"{''.join(self._shapes)}</svg>"
        )


def _opacity(opacity: float) -> str:
    return f' opacity="{opacity}"' if opacity < 1 else ""

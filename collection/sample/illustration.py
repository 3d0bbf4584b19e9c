"""Draw a scene as a flat SVG picture."""

from dataclasses import dataclass
from random import Random

from collection.sample.scene import Scene


@dataclass(frozen=True)
class Picture:
    svg: str
    width: int
    height: int


def illustrate(scene: Scene, seed: int) -> Picture:
    width, height = Random(seed).choice([(900, 600), (800, 600), (600, 600), (600, 800)])
    sky = "#27345c" if scene.hour == "night" else "#bfe0ea"
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
        f'<path fill="{sky}" d="M0 0H{width}V{height}H0z"/><path fill="#7fae72" d="M0 400H{width}V{height}H0z"/></svg>'
    )
    return Picture(svg, width, height)

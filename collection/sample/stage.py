"""The composition of one picture, and the pieces of land that districts are made of."""

from random import Random

from collection.sample.canvas import Canvas
from collection.sample.palette import ACCENTS, FOLIAGE, GRASS, SNOW, Palette, mix
from collection.sample.scene import Scene

FORMATS = ((900, 600), (900, 600), (900, 600), (800, 600), (800, 600), (1000, 600), (640, 640), (600, 800), (560, 840))
PANORAMA = (1440, 600)
HOUSES = ("gabled house", "stepped house", "shop")
WALLS = ("#e9b872", "#e49b85", "#9fc3c0", "#f0dfc2", "#a7b4d6")
SPOTLIT = -0.6


class Stage(Canvas):
    """The building stands to one side, and the subject in front on the other."""

    def __init__(self, scene: Scene, seed: int) -> None:
        random = Random(seed)
        width, height = PANORAMA if scene.style == "panorama" else random.choice(FORMATS)
        super().__init__(width, height, Palette(scene.hour, scene.weather, scene.style, random.randrange(3)), random)
        self.scene = scene
        self.horizon = height - self.between(215, 265)
        self.side = random.choice((-1, 1))
        self.subject = scene.animal or scene.vehicle
        self.building_x = self.across(random.uniform(0.17, 0.24) if self.subject else random.uniform(0.02, 0.17))
        self.subject_x = self.across(-random.uniform(0.14, 0.2) if scene.building else -random.uniform(0, 0.14))
        self.grass = GRASS[scene.season]

    def across(self, share: float) -> int:
        """Return the x that lies a share of the width from the middle, towards the building's side."""
        return int(self.width * (0.5 + self.side * share))

    def land(self, colour: str, outline: str, distance: float = 0) -> None:
        self.fill(self.palette.lit(colour, distance), outline)

    def hill(self, colour: str, y: int, swell: int, distance: float, floor: int | None = None) -> None:
        """Paint a rolling line that never dips below `y`, and everything under it."""
        steps = max(2, self.width // 330)
        step, high = self.width // steps + 1, self.random.random() < 0.5
        heights = [y - self.between(0.6 * swell, swell) * ((n + high) % 2) for n in range(steps + 1)]
        curve = "".join(f"S{n * step - step // 2} {top} {n * step} {top}" for n, top in enumerate(heights) if n)
        self.land(colour, f"M0 {floor or self.height}V{heights[0]}{curve}V{floor or self.height}z", distance)

    def peaks(self, y: int, tallest: int, distance: float) -> None:
        bodies, caps, shades = "", "", ""
        x = self.between(-40, 120)
        while x < self.width + 100:
            rise = self.between(0.55 * tallest, tallest)
            half, top, cap = int(rise * 1.2), y - rise, rise // (2 if self.scene.season == "winter" else 4)
            bodies = f"M{x - half} {y}L{x} {top}L{x + half} {y}z"
            caps = f"M{x} {top}l{cap * 1.2:.0f} {cap}l{-cap * 0.7:.0f} {-cap // 5}l{-cap // 2} {cap // 2}"
            caps += f"l{-cap // 2} {-cap // 2}L{x - cap * 1.2:.0f} {top + cap}z"
            shades = f"M{x} {top}L{x + half} {y}H{x + half // 3}L{x - rise // 12} {y - rise // 2}z"
            self.land("#66799f", bodies, distance)
            self.land(SNOW, caps, distance / 2)
            self.fill(self.palette.lit("#27305a", distance), shades, 0.22)
            x += self.between(0.8 * half, 1.4 * half)

    def water(self, top: int) -> None:
        palette = self.palette
        near = mix(palette.sky(0), palette.lit("#4a5fc0" if palette.hour == "sunset" else "#1f7fa3", 0), 0.6)
        far = mix(mix(palette.sky(1), palette.sky(2), 0.6), near, 0.35)
        self.band(map(palette.filtered, (far, near)), top, self.height)

    def ripples(self, top: int) -> None:
        lines = self.scatter(7, top + 12, top + 90, "h34") + self.scatter(7, top + 70, self.height, "h64")
        self.stroke(self.palette.filtered(mix(self.palette.sky(2), "#ffffff", 0.3)), lines, 3, 0.4)

    def tree(self, x: float, y: float, size: float, distance: float = 0, kind: str = "") -> None:
        if kind := kind or self.scene.tree:
            leaves = "" if kind == "pine" else self.random.choice(FOLIAGE[self.scene.season])
            self.place(kind, x, y, size, distance, leaves)

    def trees(self, y: int, size: int, distance: float, gap: float, kind: str = "") -> None:
        """Plant a loose row, `gap` tree heights apart on average."""
        x = self.between(0, gap * size)
        while x < self.width:
            self.tree(x, y + self.between(0, size / 10), self.between(0.7 * size, 1.15 * size), distance, kind)
            x += self.between(0.4 * gap * size, 1.6 * gap * size)

    def houses(self, y: int, size: int, distance: float, start: int = 0, end: int | None = None) -> None:
        x, walls = start, self.random.sample(WALLS, 3)
        for number in range(100):
            tall = self.between(0.82 * size, 1.1 * size)
            kind = (number + (self.random.random() < 0.25)) % 3
            self.place(HOUSES[kind], x + 0.22 * tall, y, tall, distance, walls[kind])
            x += int(0.44 * tall)
            if x > (end or self.width):
                break

    def building(self, y: int, scale: float = 1) -> None:
        if self.scene.building:
            room = min(self.width * 0.62, y - 70)
            size = scale * room * (0.72 if self.subject else self.random.uniform(0.8, 0.92))
            self.place(
                self.scene.building, self.building_x, y, size, SPOTLIT / 2, ACCENTS[self.scene.colour], self.side
            )

    def bank(self, side: int, y: int, reach: float, spread: float = 0.15) -> None:
        """Paint a shore at `y` that reaches a share of the width from one edge, and spreads towards the viewer."""
        edge, lip, foot = (self.across(side * (0.5 - share)) for share in (-0.01, 0.7 * reach, reach))
        toe = self.across(side * (0.5 - reach - spread))
        shore = f"L{lip} {y - 4}C{foot} {y} {foot} {y + 30} {(foot + toe) // 2} {(y + self.height) // 2}"
        self.land(self.grass[2], f"M{edge} {y - 14}{shore}L{toe} {self.height}H{edge}z")

"""The colours of a scene: its hour's light, its weather's haze, its season's leaves, and its photographer's filter."""

from dataclasses import dataclass
from functools import cache

# Colours in the art files that stand for a role.
ACCENT, LEAVES, ROOF, WINDOW, LAMP, GLOW = "#d9534a", "#5c9e5a", "#4a4e69", "#44597a", "#ffd66b", "#fff2b0"
SNOW = "#f4f8fc"

ACCENTS = {
    "red": "#d9473f", "blue": "#3d7cc9", "yellow": "#f4c13d", "green": "#2e9670",
    "orange": "#f08a34", "pink": "#f08fb0", "purple": "#8a5fbf", "": "#b9705a",
}  # fmt: skip
# From the zenith to the horizon; each hour has several.
SKIES = {
    "sunrise": ("#8fb8de #f6cfc4 #ffecb8", "#b5a8dc #fbc5bd #ffe6c2", "#86c5cf #f5e0bd #ffc9a0"),
    "morning": ("#86c7e8 #bfe4f0 #f6f6e0", "#7fcbd0 #bde6dd #fdf3d4", "#9cc4ee #cfe3f5 #fdeee0"),
    "afternoon": ("#4fa3dd #8ccbec #d6f0f2", "#52b4cc #98d8dd #eef5dc", "#6aa6e6 #a9d2f2 #fbf0d9"),
    "sunset": ("#8a64a8 #f2857a #ffd27d", "#e8705f #f8a563 #ffe29a", "#5f7fb5 #f0a08a #ffcf80"),
    "dusk": ("#33407e #8768ab #f4a690", "#27497a #5f84ad #f2bfa0", "#40346f #a35f9a #f79d8c"),
    "night": ("#101a40 #1f3468 #41619b", "#0f2238 #1a4260 #3c7489", "#1a1745 #322f70 #5c5a9e"),
}
# What a white wall looks like.
LIGHTS = {
    "sunrise": "#ffeae2", "morning": "#ffffff", "afternoon": "#ffffff",
    "sunset": "#f5bea8", "dusk": "#a595cc", "night": "#6278b8",
}  # fmt: skip
OVERCAST = {
    "sunshine": ("#ffffff", 0.0), "clouds": ("#c3d0dc", 0.2), "rain": ("#7f9ab0", 0.58),
    "snow": ("#b4c6de", 0.45), "fog": ("#dfe5e4", 0.62), "storm": ("#444d70", 0.7),
}  # fmt: skip
# From far to near.
GRASS = {
    "spring": ("#8cc58a", "#a5d26f", "#6fb562"),
    "summer": ("#6fae78", "#d9c95c", "#58a356"),
    "autumn": ("#b9a662", "#e8b84f", "#cf913c"),
    "winter": ("#cfdded", "#e2ebf5", SNOW),
}
FOLIAGE = {
    "spring": ("#7cbf5e", "#f5b5c8", "#58a865"),
    "summer": ("#3f9155", "#69ad4c", "#2f7d57"),
    "autumn": ("#e07a30", "#f0b33c", "#c24e35"),
    "winter": ("#e9f0f8", "#bfd2e6", "#d6e2f0"),
}
FILTERS = {"black and white": ("#101114", "#ffffff"), "sepia": ("#2e1a0e", "#fff3d9")}


@cache
def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


@cache
def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes([round(own + (added - own) * share) for own, added in pairs]).hex()


@cache
def under(light: str, colour: str) -> str:
    pairs = zip(_channels(colour), _channels(light), strict=True)
    return "#" + bytes([own * given // 255 for own, given in pairs]).hex()


@dataclass(frozen=True)
class Palette:
    hour: str
    weather: str
    style: str
    variant: int

    @property
    def dark(self) -> bool:
        return self.hour in ("dusk", "night")

    def sky(self, level: int) -> str:
        """Return the sky's unfiltered colour at the zenith (0), half-way down (1) or at the horizon (2)."""
        cloud, cover = OVERCAST[self.weather]
        lit_cloud = under(LIGHTS[self.hour], cloud)
        return mix(SKIES[self.hour][self.variant].split()[level], lit_cloud, cover * (1 - 0.15 * level))

    def filtered(self, colour: str) -> str:
        if self.style not in FILTERS:
            return colour
        red, green, blue = _channels(colour)
        brightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255
        return mix(*FILTERS[self.style], round(min(1, 1.12 * brightness**1.4), 2))

    def lit(self, colour: str, distance: float) -> str:
        """Return how a thing's colour looks from afar: 0 is in front, 1 is lost in the sky, below 0 is spotlit."""
        if self.style == "silhouette":
            colour = mix(colour, mix(self.sky(0), "#12102a", 0.8), 0.93)
            distance = 0.3 + 0.7 * distance if distance > 0.1 else distance
        else:
            colour = mix(under(LIGHTS[self.hour], colour), colour, -min(0, distance))
            colour = mix(colour, "#3a4668", 0.2) if self.weather == "storm" and distance >= 0 else colour
        haze = max(0, distance) ** (0.55 if self.weather == "fog" else 1)
        return self.filtered(mix(colour, mix(self.sky(1), self.sky(2), 0.35), haze))

    def role(self, colour: str, distance: float, accent: str) -> str:
        """Return what a colour of the art files becomes."""
        if colour == GLOW:
            return self.filtered(GLOW) if self.dark else "none"
        if colour in (WINDOW, LAMP) and self.dark:
            return self.filtered(mix(LAMP, self.sky(2), max(0, distance)))
        if colour == ROOF and self.weather == "snow":
            colour = SNOW
        return self.lit(accent if colour in (ACCENT, LEAVES) else colour, distance)

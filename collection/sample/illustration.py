"""Draw a scene as a flat SVG picture: sky, district, subject, weather."""

from dataclasses import dataclass

from collection.sample.districts import BACKDROPS, SWIMMERS
from collection.sample.palette import ACCENTS, FOLIAGE, mix
from collection.sample.scene import Scene
from collection.sample.stage import SPOTLIT, Stage

CLOUD_COUNTS = {"sunshine": 1, "clouds": 3, "rain": 4, "snow": 2, "fog": 0, "storm": 5}
ROAD_USERS, RAIL_USERS = ("car", "bus"), ("tram", "train")


@dataclass(frozen=True)
class Picture:
    svg: str
    width: int
    height: int


def illustrate(scene: Scene, seed: int) -> Picture:
    """Return the scene's picture; the seed chooses its format and composition."""
    stage = Stage(scene, seed)
    stage.band([stage.palette.filtered(stage.palette.sky(level)) for level in range(3)], 0, stage.horizon + 60)
    _sun_or_moon(stage)
    _clouds(stage)
    BACKDROPS[scene.district](stage)
    if scene.weather == "fog":
        _fog(stage)
    if stage.subject:
        _subject(stage)
    if scene.flower:
        _flowers(stage)
    _falling(stage)
    return Picture(stage.svg(), stage.width, stage.height)


def _sun_or_moon(stage: Stage) -> None:
    scene, filtered = stage.scene, stage.palette.filtered
    if scene.weather in ("rain", "storm"):
        return
    x, y = stage.across(-stage.random.uniform(0.08, 0.34)), stage.between(75, 0.36 * stage.horizon)
    if stage.palette.dark:
        light = filtered("#fdf3cf")
        for count, width in ((30, 2.5), (8, 4.5)) if scene.hour == "night" else ((12, 2.5),):
            stage.stroke(light, stage.scatter(count, 0, 0.7 * stage.horizon), width, 0.8)
        if stage.random.random() < 0.5:
            stage.fill(light, f"M{x} {y - 36}a37 37 0 1 0 32 56a33 33 0 0 1-32-56z")
            return
        radius = 34
    elif scene.hour in ("sunrise", "sunset"):
        light, radius = filtered("#fff3c4"), stage.between(52, 78)
        y = stage.horizon - stage.between(70, 140)
    else:
        light, radius = filtered("#fffbe2"), stage.between(34, 46)
    for reach, opacity in ((2.3, 0.1), (1.55, 0.18), (1, 1 if scene.weather in ("sunshine", "clouds") else 0.6)):
        stage.disc(light, x, y, radius * reach, opacity)


def _clouds(stage: Stage) -> None:
    weather = stage.scene.weather
    if weather == "storm":
        x = stage.across(-0.3)
        stage.fill(stage.palette.filtered("#ffe9a0"), f"M{x} 90l-34 90h22l-26 100l66-122h-24l26-68z")
    colour = {"rain": "#8798b0", "storm": "#4d5678"}.get(weather, "#ffffff")
    kind = "long cloud" if weather in ("sunshine", "snow") and stage.random.random() < 0.45 else "cloud"
    count = CLOUD_COUNTS[weather] * max(stage.width, 900) // 900
    for number in range(count):
        x = stage.between(stage.width * number / count, stage.width * (number + 1) / count)
        y = stage.between(70, 0.45 * stage.horizon)
        stage.place(kind, x, y, stage.between(70, 115) + 8 * count, 0.2 + 0.25 * (number % 2), colour)
    if weather in ("sunshine", "clouds") and not stage.palette.dark and stage.random.random() < 0.4:
        x, y = stage.across(stage.random.uniform(-0.3, 0.3)), stage.between(60, 140)
        for right, down, size in ((0, 0, 20), (44, 20, 15), (-30, 30, 12)):
            stage.place("bird", x + right, y + down, size, 0.3)


def _fog(stage: Stage) -> None:
    colour = stage.palette.filtered(mix(stage.palette.sky(2), "#ffffff", 0.25))
    for y in range(stage.horizon - 70, stage.horizon + 110, 45):
        stage.stroke(colour, f"M{stage.between(-200, stage.width - 200)} {y}h{stage.between(300, 560)}", 34, 0.3)


def _subject(stage: Stage) -> None:
    subject, x, lit = stage.subject, stage.subject_x, stage.palette.lit
    size = stage.between(175, 205) if stage.scene.building else stage.between(225, 285)
    size = min(size, stage.width // 3 if stage.scene.vehicle or subject == "whale" else size)
    accent, y = ACCENTS[stage.scene.colour], stage.height - stage.between(28, 42)
    if subject == "balloon":
        stage.place(subject, stage.across(0.36), stage.horizon - 170, 55, 0.35, accent)
        stage.place(
            subject, x, stage.between(1.2 * size + 30, max(1.2 * size + 40, stage.horizon - 60)), size, SPOTLIT, accent
        )
        return
    if subject in SWIMMERS:
        y = stage.height - (100 if stage.scene.district == "beach" else 72)
        with stage.mirrored(y, 0.18):
            stage.place(subject, x, y, size, SPOTLIT, accent, stage.side)
        stage.stroke(lit("#ffffff", 0), f"M{x - size // 2} {y}h{size}m{-size // 4} 13h{-size // 2}", 4, 0.6)
        return
    if subject in ROAD_USERS and stage.scene.district != "old town":
        stage.land("#77768a", f"M0 {y - 22}H{stage.width}v44H0z")
    elif subject in RAIL_USERS:
        stage.stroke(lit("#7a5240", 0), "".join(f"M{at} {y + 8}h14" for at in range(0, stage.width, 34)), 7)
        stage.stroke(lit("#4d5266", 0), f"M0 {y + 2}H{stage.width}", 5)
    stage.disc("#101830", x, y, size * 0.46, 0.14, squash=0.1)
    stage.place(subject, x, y, size, SPOTLIT, accent, stage.side)


def _flowers(stage: Stage) -> None:
    for y, size, gap in ((stage.height - 42, 75, 44), (stage.height - 8, 125, 75), (stage.height + 34, 215, 150)):
        for x in range(stage.between(0, gap), stage.width, gap):
            tall = stage.between(0.75 * size, 1.15 * size)
            stage.place(
                stage.scene.flower, x + stage.between(-gap / 3, gap / 3), y + stage.between(0, 14), tall, SPOTLIT
            )


def _falling(stage: Stage) -> None:
    scene, white = stage.scene, stage.palette.filtered("#ffffff")
    if scene.weather in ("rain", "storm"):
        stage.stroke(white, stage.scatter(70, -20, stage.height, "l-9 28"), 2.2, 0.42)
    elif scene.weather == "snow":
        stage.stroke(white, stage.scatter(50, 0, stage.height), 5, 0.8)
        stage.stroke(white, stage.scatter(20, 0, stage.height), 9, 0.9)
    elif scene.tree not in ("", "pine") and scene.season in ("spring", "autumn"):
        drifting = stage.palette.lit(FOLIAGE[scene.season][1], 0)
        stage.stroke(drifting, stage.scatter(12, stage.horizon - 120, stage.height, "l5 4"), 7, 0.9)

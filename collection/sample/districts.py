"""The backdrop of each district, with the scene's building in it."""

from collections.abc import Callable

from collection.sample.palette import ACCENTS, SNOW, mix
from collection.sample.stage import SPOTLIT, Stage

SWIMMERS = ("swan", "duck", "whale", "sailboat", "ferry")
FAR_HILLS = "#5f86a3"


def _needs_ground(stage: Stage) -> bool:
    return bool(stage.scene.flower) or stage.subject not in ("", "balloon", *SWIMMERS)


def _wintry(stage: Stage, colour: str) -> str:
    return mix(colour, SNOW, 0.8) if stage.scene.weather == "snow" else colour


def _island(stage: Stage, y: int, colour: str) -> None:
    """Stand the building on a rock in the water."""
    if stage.scene.building:
        x = stage.building_x
        with stage.mirrored(y, 0.2):
            stage.land("#7d8498", f"M{x - 235} {y}l40-24l34-20h322l30 16l44 28z")
            stage.land(colour, f"M{x - 180} {y - 36}l20-12h320l26 15q-180 14-366-3z")
            stage.building(y - 44, 0.95)


def harbour(stage: Stage) -> None:
    horizon = stage.horizon + 20
    stage.water(horizon)
    with stage.mirrored(horizon, 0.22):
        stage.hill(FAR_HILLS, horizon - 25, 85, 0.55, floor=horizon)
        start = stage.across(-0.27) - int(0.26 * stage.width)
        stage.houses(horizon - 6, 100, 0.2, start, start + int(0.5 * stage.width))
        stage.land("#7d8498", f"M{start - 10} {horizon}v-8h{int(0.5 * stage.width) + 70}v8z", 0.2)
    stage.ripples(horizon)
    if not stage.scene.building:
        stage.place("sailboat", stage.across(0.3), horizon + 35, 70, 0.2, "#fbf6ea", -stage.side)
    _island(stage, horizon + 85, _wintry(stage, stage.grass[2]))
    if _needs_ground(stage):
        top = stage.height - 62
        stage.land(_wintry(stage, "#b98d62"), f"M0 {top}H{stage.width}V{stage.height}H0z")
        planks = "".join(f"M{x} {top}l{(x - stage.width // 2) // 5} 62" for x in range(20, stage.width, 60))
        stage.stroke(stage.palette.lit("#7a5240", 0), planks, 2, 0.4)


def old_town(stage: Stage) -> None:
    street = stage.height - stage.between(105, 130)
    stage.hill(FAR_HILLS, street - 130, 110, 0.68)
    stage.houses(street, 175 if stage.scene.building else 250, 0.3 if stage.scene.building else 0.18, -30)
    stage.land(_wintry(stage, "#d8cbb8"), f"M0 {street}H{stage.width}V{stage.height}H0z")
    stage.land(_wintry(stage, "#a9a4ad"), f"M0 {street + 34}H{stage.width}V{stage.height}H0z")
    stage.stroke(stage.palette.lit("#8b8798", 0), stage.scatter(22, street + 48, stage.height, "h16"), 6, 0.45)
    stage.building(street + 16, 1.08)
    stage.tree(stage.across(0.45), street + 24, 210)
    stage.place("lamp", stage.across(-0.42), street + 28, 190)


def farmland(stage: Stage) -> None:
    horizon = stage.horizon
    stage.hill(FAR_HILLS, horizon - 10, 70, 0.62)
    stage.hill(stage.grass[0], horizon + 25, 55, 0.3)
    stage.trees(horizon + 30, 75, 0.25, 2.2)
    stage.hill(stage.grass[1], horizon + 75, 40, 0.06)
    vanishing = stage.across(-0.1)
    furrows = "".join(
        f"M{vanishing + 70 * n} {horizon + 84}L{vanishing + 190 * n} {stage.height}" for n in range(-10, 11)
    )
    stage.stroke(stage.palette.lit(mix(stage.grass[1], "#7a5240", 0.25), 0.06), furrows, 4, 0.4)
    stage.tree(stage.across(0.43), horizon + 105, 185)
    stage.building(horizon + 115)
    stage.hill(stage.grass[2], stage.height - 72, 30, 0)
    stage.place("fence", stage.across(0.36), stage.height - 52, 62)


def lake(stage: Stage) -> None:
    shore = stage.horizon + 35
    stage.water(shore)
    with stage.mirrored(shore, 0.34):
        if stage.random.random() < 0.6:
            stage.peaks(shore, 240, 0.5)
        else:
            stage.hill(FAR_HILLS, shore - 70, 110, 0.55, floor=shore)
        stage.hill(stage.grass[0], shore - 16, 40, 0.2, floor=shore)
        stage.trees(shore - 14, 95, 0.14, 0.8)
        stage.building(shore - 8, 0.9)
    stage.ripples(shore)
    if _needs_ground(stage):
        stage.bank(-1, stage.height - 62, 0.85)
    stage.place("reeds", stage.across(0.44), stage.height + 6, 160)
    stage.place("reeds", stage.across(0.37), stage.height + 6, 110, side=-1)


def mountains(stage: Stage) -> None:
    horizon = stage.horizon + 60
    stage.peaks(horizon, int(horizon * 0.8), 0.48)
    stage.peaks(horizon + 20, int(horizon * 0.5), 0.2)
    stage.hill(stage.grass[0], horizon + 15, 50, 0.15)
    stage.trees(horizon + 20, 85, 0.12, 1.1)
    stage.building(horizon + 50, 0.85)
    stage.hill(stage.grass[2], stage.height - 80, 36, 0)
    stage.tree(stage.across(0.45), stage.height - 30, 240)
    stage.place("rock", stage.across(-0.43), stage.height - 26, 52)


def forest(stage: Stage) -> None:
    horizon, kind = stage.horizon + 40, stage.scene.tree or "pine"
    stage.hill(FAR_HILLS, horizon - 60, 90, 0.72)
    stage.trees(horizon, 190, 0.58, 0.33, "pine")
    stage.hill(stage.grass[0], horizon, 20, 0.35)
    stage.trees(horizon + 30, 235, 0.3, 0.6, kind)
    stage.hill(stage.grass[2], horizon + 62, 24, 0.04)
    stage.building(horizon + 85, 0.92)
    stage.tree(stage.across(0.5), stage.height - 36, stage.between(400, 480), 0, kind)
    stage.tree(stage.across(-0.49), stage.height - 60, stage.between(330, 420), 0, kind)
    if stage.scene.season != "winter":
        stage.place("toadstool", stage.across(0.3), stage.height - 26, 46)
        stage.place("toadstool", stage.across(0.3) + 36, stage.height - 20, 30)


def beach(stage: Stage) -> None:
    horizon, sand = stage.horizon, _wintry(stage, "#f1d9a3")
    stage.water(horizon)
    tip, edge = stage.across(-0.15), stage.across(-0.52)
    stage.land(
        FAR_HILLS, f"M{tip} {horizon}Q{stage.across(-0.35)} {horizon - 80} {edge} {horizon - 60}V{horizon}z", 0.5
    )
    stage.ripples(horizon)
    _island(stage, horizon + 70, sand)
    tideline = stage.height - (40 if stage.subject in SWIMMERS else 95)
    state = stage.random.getstate()
    for colour, y in (("#8fd6d6", tideline - 30), ("#fbfdfb", tideline - 12), (sand, tideline)):
        stage.random.setstate(state)  # the shallows, the foam and the sand follow one curve
        stage.hill(colour, y, 26, 0)
    stage.stroke(stage.palette.lit("#c9a56b", 0), stage.scatter(16, tideline + 12, stage.height), 5, 0.6)
    if stage.scene.season in ("spring", "summer") and not stage.scene.building:
        stage.place("parasol", stage.across(0.32), stage.height - 30, 170, 0, "#ee8468", -stage.side)
    else:
        stage.place("rock", stage.across(0.42), stage.height - 20, 56)


def river(stage: Stage) -> None:
    horizon, bridged = stage.horizon + 20, stage.scene.building == "bridge"
    stage.water(horizon)
    with stage.mirrored(horizon, 0.25):
        stage.hill(FAR_HILLS, horizon - 45, 80, 0.62, floor=horizon)
        stage.hill(stage.grass[0], horizon - 10, 36, 0.3, floor=horizon)
        stage.trees(horizon - 10, 85, 0.26, 1.2)
    stage.ripples(horizon)
    if bridged:
        with stage.mirrored(horizon + 75, 0.28):
            size = max(220, stage.width / 4.2)
            stage.place("bridge", stage.width / 2, horizon + 75, size, SPOTLIT / 2, ACCENTS[stage.scene.colour])
        stage.bank(1, horizon + 85, 0.1)
    else:
        stage.bank(1, horizon + 45, 0.64 if stage.scene.building else 0.25, 0.15 if _needs_ground(stage) else -0.4)
        stage.building(horizon + 62, 0.95)
    stage.tree(stage.across(0.46), horizon + 110, 230)
    if _needs_ground(stage):
        stage.hill(stage.grass[2], stage.height - 60, 20, 0)
    stage.place("reeds", stage.across(-0.45), stage.height + 6, 140)


def park(stage: Stage) -> None:
    horizon = stage.horizon + 45
    stage.houses(horizon, 135, 0.68, -20)
    stage.hill(stage.grass[0], horizon, 24, 0.22)
    stage.trees(horizon + 14, 150, 0.18, 0.95, stage.scene.tree or "oak")
    stage.hill(stage.grass[2], horizon + 42, 20, 0.03)
    x, y, foot = stage.building_x, horizon + 52, stage.across(0.05)
    path = f"M{x - 22} {y}Q{x + 60 * stage.side - 40} {y + 60} {foot - 130} {stage.height}h260"
    stage.land(_wintry(stage, "#ecd9b0"), f"{path}Q{x + 60 * stage.side + 60} {y + 60} {x + 22} {y}z")
    stage.building(y + 4)
    stage.tree(stage.across(-0.46), stage.height - 85, 290)
    stage.place("lamp", stage.across(0.45), stage.height - 70, 180)
    if not stage.scene.building:
        stage.place("bench", stage.across(0.33), stage.height - 72, 66)
    if stage.subject in SWIMMERS:
        stage.disc(stage.palette.lit("#6db7d1", 0), stage.subject_x, stage.height - 70, 230, squash=0.22)


BACKDROPS: dict[str, Callable[[Stage], None]] = {
    "harbour": harbour,
    "old town": old_town,
    "farmland": farmland,
    "lake": lake,
    "mountains": mountains,
    "forest": forest,
    "beach": beach,
    "river": river,
    "park": park,
}

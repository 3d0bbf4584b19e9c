"""What there is to see in an imaginary town: the planted dimensions, and what belongs in which district."""

from dataclasses import dataclass

HOME_TOWN = "quillmere"


def words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


YEARS = tuple(str(year) for year in range(2014, 2026))
MONTHS = words("january, february, march, april, may, june, july, august, september, october, november, december")
SEASONS = words("winter, spring, summer, autumn")
WEATHER = words("sunshine, clouds, rain, snow, fog, storm")
HOURS = {"sunrise": 6, "morning": 9, "afternoon": 15, "sunset": 19, "dusk": 20, "night": 23}
CAMERAS = words("canon, nikon, sony, iphone, fujifilm, olympus, pentax, leica")
COLOURS = words("red, blue, yellow, green, orange, pink, purple")
STYLES = words("panorama, silhouette, black and white, sepia")


@dataclass(frozen=True)
class District:
    """Every list starts with its commonest word."""

    name: str
    phrase: str  # how a title says "here"
    buildings: tuple[str, ...]
    animals: tuple[str, ...]
    vehicles: tuple[str, ...]
    trees: tuple[str, ...]
    flowers: tuple[str, ...]
    themes: tuple[str, ...]  # what people tag here, whatever the picture shows
    spots: tuple[str, ...]  # the last words of its place names


DISTRICTS = (
    District(
        "harbour", "by the harbour",
        words("lighthouse, clock tower, castle, cottage"), words("seagull, whale, cat"),
        words("sailboat, ferry, balloon"), (), (),
        words("sea, water, port, waterfront, fishing, sailing, maritime, tide, bay, marina, nautical, breeze"),
        words("quay, pier, wharf, dock, basin, regatta"),
    ),
    District(
        "old town", "in the old town",
        words("church, clock tower, castle, observatory"), words("cat, dog, horse"),
        words("bicycle, tram, car, bus"), words("poplar, oak"), words("tulip, lavender"),
        words("street, architecture, urban, historic, rooftops, facade, medieval, heritage, shopping, cafe, market"),
        words("lane, street, square, alley, gate, parade"),
    ),
    District(
        "farmland", "among the fields",
        words("windmill, barn, cottage, church"), words("sheep, cow, horse, rabbit, dog"),
        words("tractor, balloon, bicycle, car"), words("poplar, oak"), words("sunflower, poppy, lavender, tulip"),
        words("countryside, field, rural, farm, pasture, agriculture, meadow, village, rustic, country road"),
        words("farm, acre, common, orchard, field, fair"),
    ),
    District(
        "lake", "by the lake",
        words("cottage, castle, church"), words("swan, duck, heron, deer"),
        words("sailboat, balloon, ferry"), words("pine, birch"), (),
        words("reflection, water, calm, lakeside, shore, stillness, mirror, rowing, swimming, ripples, angling"),
        words("water, jetty, cove, isle, landing, tarn"),
    ),
    District(
        "mountains", "in the mountains",
        words("castle, observatory, cottage, church"), words("deer, sheep, fox, cow"),
        words("balloon, train, car"), words("pine"), words("daisy, poppy"),
        words("hiking, peak, valley, alpine, summit, wilderness, ridge, climbing, highlands, trekking, altitude"),
        words("peak, pass, ridge, crag, fell, trail"),
    ),
    District(
        "forest", "in the forest",
        words("cottage, castle"), words("fox, deer, owl, rabbit"),
        words("bicycle, train"), words("pine, birch, oak"), words("daisy"),
        words("woods, woodland, trail, wild, clearing, foliage, camping, undergrowth, moss, foraging, canopy"),
        words("wood, grove, glade, hollow, copse, path"),
    ),
    District(
        "beach", "on the beach",
        words("lighthouse, cottage"), words("seagull, dog, whale, horse"),
        words("sailboat, bicycle, bus"), (), (),
        words("sea, sand, coast, ocean, waves, seaside, shore, dunes, horizon, surf, tide, beachcombing"),
        words("sands, bay, point, strand, dunes, promenade"),
    ),
    District(
        "river", "by the river",
        words("bridge, windmill, church, castle"), words("heron, duck, swan, cow"),
        words("ferry, sailboat, train"), words("poplar, birch, oak"), words("daisy, tulip"),
        words("water, riverside, stream, riverbank, towpath, current, waterway, canoeing, wetland, reeds"),
        words("lock, weir, ford, bank, reach, crossing"),
    ),
    District(
        "park", "in the park",
        words("observatory, clock tower, church"), words("dog, rabbit, cat, owl, duck"),
        words("bicycle, balloon, tram"), words("oak, birch, poplar"), words("tulip, daisy, lavender, poppy"),
        words("garden, lawn, picnic, stroll, leisure, botanical, playground, jogging, bench, gardening"),
        words("gardens, walk, lawn, avenue, green, festival"),
    ),
)  # fmt: skip

# By season, in the order of WEATHER.
WEATHER_SHARES = ((3, 2, 0, 6, 1.5, 0), (8, 4, 2, 0, 1, 0.3), (10, 3, 0.8, 0, 0.3, 0.7), (5, 3, 2, 0, 2, 0.5))
HOUR_SHARES = (3, 4, 5, 4.5, 2, 2.5)
MONTH_SHARES = (6, 6, 7, 8, 9, 10, 11, 11, 9, 9, 7, 6)
# The last year is thin, so that the newest photos, which everybody sees first, show every season.
YEAR_SHARES = (4, 6, 8, 10, 11, 12, 10, 11, 10, 9, 8, 1.2)

"""The long tail's words: common ones first, then compounds of them, then invented ones without end."""

from collection.sample.town import DISTRICTS, HOME_TOWN, words

GENERAL = words(
    """landscape, travel, nature, sky, outdoors, light, holiday, scenery, view, walk, beautiful, weekend, trip,
    peaceful, atmosphere, composition, minimal, shadow, quiet, tourism, explore, scenic, vacation, mood, dreamy,
    tripod, handheld, 35mm, 50mm, wide angle, telephoto, raw, unedited, contrast, texture, pattern, perspective,
    geometry, shapes, lines, layers, distance, journey, adventure, memories, home, solitude, silence, nostalgia,
    happiness, serenity, wonder, postcard, calendar, wallpaper, favourite, day out, road trip, excursion, wandering,
    sightseeing, family, friends, birthday, anniversary, honeymoon, commute, lunch break, photo walk, workshop,
    camera club, first attempt, experiment, series, archive, everyday, ordinary, simple, gentle, soft, vivid, cosy,
    idyllic, picturesque, charming, timeless, storybook, fresh air, slow living, détour, café stop, rendezvous"""
)
STEMS = words(
    """willow, lantern, copper, anchor, thistle, miller, amber, juniper, bramble, cobble, heather, salt, feather,
    harvest, candle, clover, ember, hazel, kettle, linden, maple, nettle, otter, pebble, quince, raven, saffron,
    tinker, velvet, walnut, yarrow, acorn, barley, cinder, damson, elder, fiddler, ginger, honey, ivy, jackdaw,
    kestrel, lark, magpie, nutmeg, oyster, pepper, ribbon, sparrow, teasel, wren, apple, badger, cooper, drover,
    fern, glover, hatter, inkwell, mallow"""
)
AWARDS = words(
    """goldenlensaward, picoftheday, top20shots, superbshot, platinumframe, editorschoice, 100faves, bestofthebest,
    diamondshutter, masterpiecegroup, fivestarphoto, hallofframes"""
)
MINERALS = words(
    """Quartz, Basalt, Feldspar, Mica, Gypsum, Pyrite, Granite, Zircon, Marble, Cobalt, Gneiss, Pumice, Topaz, Calcite,
    Obsidian, Shale, Bismuth, Dolomite, Fluorite, Graphite, Hematite, Kaolin, Lignite, Malachite, Nickel, Olivine,
    Peridot, Rutile, Schist, Talc, Barite, Chalk, Diorite, Epidote, Gabbro, Halite, Kyanite, Lazurite, Marl, Natron,
    Onyx, Perlite, Realgar, Spinel, Tufa, Ulexite, Wolfram, Zeolite, Azurite, Borax"""
)
PRIVATE = ("{} photography", "by{}", "{}faves", "{}365", "{} to print")

_ONSETS = words("b, d, f, g, h, k, l, m, n, p, r, s, t, v, z, br, dr, gl, kr, st, tr, sh, th")
_VOWELS = words("a, e, i, o, u, ai, ou")
_SYLLABLES = tuple(onset + vowel for onset in _ONSETS for vowel in _VOWELS)
_ENDINGS = words("n, l, r, s, m, nd, rk, th, lia, na, ro, vik, holm, wick, sk, nt")
_SHORT_WORDS = len(_SYLLABLES) ** 2 * len(_ENDINGS)
_SCATTER = 2_654_435_761  # a prime, so that neighbouring numbers get unlike words and no two the same


def invented(number: int) -> str:
    """Return a pronounceable word, another for each number."""
    longer, short = divmod(number, _SHORT_WORDS)
    rest, ending = divmod((short + 1) * _SCATTER % _SHORT_WORDS, len(_ENDINGS))
    first, second = divmod(rest, len(_SYLLABLES))
    word = _SYLLABLES[first] + _SYLLABLES[second]
    while longer:
        longer, syllable = divmod(longer, len(_SYLLABLES))
        word += _SYLLABLES[(syllable + first) % len(_SYLLABLES)]
    return word + _ENDINGS[ending]


# Towns, regions, local names and general words take turns in the numbering, so that they never share a word.
def town_name(town: int) -> str:
    return invented(4 * town) if town else HOME_TOWN


def region_name(region: int) -> str:
    return invented(4 * region + 1)


def local_word(topic: int, rank: int, topics: int) -> str:
    """Return a word of one district of one town. Its themes are those of that district in every town."""
    town, number = divmod(topic, len(DISTRICTS))
    district = DISTRICTS[number]
    if rank < len(district.themes):
        return district.themes[rank]
    rank -= len(district.themes)
    spot = district.spots[(rank + rank // len(STEMS)) % len(district.spots)]
    if town == 0 and rank < len(STEMS) * len(district.spots):
        return f"{STEMS[(rank + 7 * number) % len(STEMS)]} {spot}"
    stem = invented(4 * (rank * topics + topic) + 2)
    return (f"{stem} {spot}", stem, stem + spot)[rank % 3]


def general_word(rank: int) -> str:
    return GENERAL[rank] if rank < len(GENERAL) else invented(4 * rank + 3)


def nickname(photographer: int) -> str:
    generation, mineral = divmod(photographer, len(MINERALS))
    return f"{MINERALS[mineral]} {generation + 1}" if generation else MINERALS[mineral]


def private_word(photographer: int, kind: int) -> str:
    return PRIVATE[kind].format(nickname(photographer).lower().replace(" ", ""))


def plural(noun: str) -> str:
    if noun in ("sheep", "deer", "lavender"):
        return noun
    if noun.endswith("y"):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("ch", "s", "x")) else "s")

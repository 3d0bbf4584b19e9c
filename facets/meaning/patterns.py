"""Kinds whose words are too many to list, but have a shape."""

import re

from facets.meaning.senses import CAMERA_MODELS, CENTURIES, DECADES, LENSES, YEARS, Sense, Source

_YEAR = re.compile(r"1[0-9]{3}|20[0-4][0-9]")
_DECADE = re.compile(r"(1[0-9]|20)?([0-9]0)s")
_CENTURY = re.compile(r"([12]?[0-9])(?:st|nd|rd|th)century")
_MAKER = r"canon|nikon|sony|olympus|pentax|panasonic|fujifilm|fuji|leica|samsung|kodak|ricoh|casio|minolta|apple"
_SERIES = r"eos|lumix|dmc|dsc|dslr|slt|ilce|alpha|powershot|coolpix|cybershot|finepix|ixus|easyshare|exilim|digital"
_CAMERA = re.compile(
    rf"(?:{_MAKER}|{_SERIES})+((?:[a-z]{{1,3}}[0-9]{{1,4}}|[0-9]{{1,3}}|[0-9]{{4}}(?=d))(?:[a-z]{{1,7}}[0-9]?)?)"
    r"|(d[1-9][0-9]{0,2}0[sxhe]?|d[345][sx]|(?:[1567]|[1-9][0-9]{0,2}0)d(?:m(?:ar)?k(?:i+|iv|[2-4]))?|k[1-9]0+d"
    r"|(?:nex|lx|tz|fz|gf|gh)[0-9]{1,3}|iphone[0-9]{1,2}[a-z]{0,6})"
)
_LENS = re.compile(
    rf"(?:{_MAKER}|efs?|afs?|dx|nikkor|sigma|tamron|tokina|zoom)*([0-9]{{2,3}}(?:-?[0-9]{{2,3}})?)mm(?:f.*|lens)?"
)


def pattern_senses(form: str) -> list[Sense]:
    if _YEAR.fullmatch(form):
        belief = 1.0 if form >= "1800" else 0.7 if form >= "1400" else 0.1
        return [Sense(YEARS, belief, Source.PATTERN, position=int(form))]
    if found := _DECADE.fullmatch(form):
        start = int((found[1] or ("20" if found[2] < "20" else "19")) + found[2])
        return [Sense(DECADES, 1.0, Source.PATTERN, str(start), position=start)]
    if found := _CENTURY.fullmatch(form):
        return [Sense(CENTURIES, 1.0, Source.PATTERN, found[1], position=int(found[1]))]
    if found := _LENS.fullmatch(form):
        return [Sense(LENSES, 0.9, Source.PATTERN, family=found[1].replace("-", ""))]
    if found := _CAMERA.fullmatch(form):
        return [Sense(CAMERA_MODELS, 0.9, Source.PATTERN, found[1] or found[2])]
    return []

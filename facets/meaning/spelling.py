"""The forms under which a tag is looked up."""

import re

from collection.text import fold

# A separator between digits or at the start carries meaning: 2.5 m is not 25 m, and .net is not net.
_SEPARATORS = re.compile(r"(?<=[^\W\d])[\s_\-'’.]+|(?<=\d)[\s_\-'’.]+(?![\s_\-'’.]*\d)")


def squash(text: str) -> str:
    """Return the text as Flickr would write it, but also without accents: `St. Étienne` gives `stetienne`."""
    folded = fold(text)
    return folded if folded.isalnum() else _SEPARATORS.sub("", folded)


def singulars(form: str) -> tuple[str, ...]:
    """Return what the form could be the English plural of."""
    if len(form) < 4 or form[-1] != "s" or form[-2] == "s" or not form[-2].isalpha():
        return ()
    if form.endswith("ies"):
        return form[:-3] + "y", form[:-1]
    if form.endswith(("ches", "shes", "ses", "xes", "oes")):
        return form[:-1], form[:-2]
    return (form[:-1],)

"""Plain text: when two are the same tag or match in a search, what cannot be stored, and how a count reads."""

import re
import unicodedata

UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # a NUL, or half of a character
# Only Latin-style accents go: in Japanese or Hindi a combining mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"})


def tidy(text: str) -> str:
    """Return the text as it is shown: composed, with white space trimmed and collapsed."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def tag_key(text: str) -> str:
    """Return a tag's identity: equal for two spellings exactly if they are one tag."""
    # Case folding can decompose a letter, so compose again: a key must be its own key.
    return unicodedata.normalize("NFC", tidy(text).casefold())


def fold(text: str) -> str:
    """Return the text without case and accents, for searching and for alphabetical order."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_UNDECOMPOSED)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

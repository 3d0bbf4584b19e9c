"""The encoding of text that declares none."""

from collections.abc import Sequence

WESTERN = ("utf_8", "cp1252")
# Each further code page makes the guess worse for the common ones: with cp1250, most small Western files go wrong.
USUAL = (*WESTERN, "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp932")


def guess_encoding(data: bytes, candidates: Sequence[str] = USUAL) -> str | None:
    from charset_normalizer import from_bytes

    # Tags are not prose: however odd they look, they rule no encoding out, and UTF-8 that decodes is UTF-8.
    matches = from_bytes(data, cp_isolation=list(candidates), threshold=2, preemptive_behaviour=False)
    head_start = {"utf_8": 0 if b"\0" in data[:4] else 9, "cp1252": 0.02}
    best = min(matches, key=lambda match: match.chaos - head_start.get(match.encoding, 0), default=None)
    return best.encoding if best is not None else None

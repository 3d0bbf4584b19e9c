"""Compiled loops over bitmaps of photos, in which photo p is bit p % 64 of word p // 64."""

from typing import Any

import numpy as np
from numba import njit
from numba.extending import intrinsic
from numpy.typing import NDArray

from collection.index.arrays import Bits, Numbers, Offsets

ONE = np.uint64(1)
SCAN_BLOCK = 256
ANY_TEXT, ANY_CHARACTER = b"*?"


@intrinsic
def _popcount(_context: Any, word: Any) -> Any:
    from numba import int64

    return int64(word), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@njit(cache=True, inline="always")
def _lowest(word: np.uint64) -> int:
    position: int = _popcount((word - ONE) & ~word)
    return position


@njit(cache=True, inline="always")
def _has(bits: Bits, photo: int) -> int:
    return int(np.int64((bits[photo >> 6] >> np.uint64(photo & 63)) & ONE))


@njit(cache=True, nogil=True)
def add_rows(bits: Bits, rows: Numbers, starts: Offsets, photos: Numbers, bitmaps: Bits) -> None:
    """Set the photos of each row. The first rows, which are the longest, also stand ready in `bitmaps`."""
    for row in rows:
        if row < len(bitmaps):
            bitmap = bitmaps[row]
            for word in range(len(bits)):
                bits[word] |= bitmap[word]
        else:
            for photo in photos[starts[row] : starts[row + 1]]:
                bits[photo >> 6] |= ONE << np.uint64(photo & 63)


@njit(cache=True, inline="always")
def _count_common(bits: Bits, other: Bits) -> int:
    count = 0
    for word in range(len(bits)):
        count += _popcount(bits[word] & other[word])
    return count


@njit(cache=True, nogil=True)
def count_groups(bits: Bits, ends: Offsets, tags: Numbers, starts: Offsets, photos: Numbers, bitmaps: Bits) -> Offsets:
    """Count, for each group of tags, the set photos that carry any of them."""
    counts = np.zeros(len(ends), np.int64)
    union = np.empty(len(bits), np.uint64)
    first = 0
    for group, end in enumerate(ends):
        if end - first != 1:
            union[:] = 0
            add_rows(union, tags[first:end], starts, photos, bitmaps)
            counts[group] = _count_common(bits, union)
        elif tags[first] < len(bitmaps):
            counts[group] = _count_common(bits, bitmaps[tags[first]])
        else:
            count = 0
            for photo in photos[starts[tags[first]] : starts[tags[first] + 1]]:
                count += _has(bits, photo)
            counts[group] = count
        first = end
    return counts


@njit(cache=True, nogil=True)
def photos_at(bits: Bits, ranks: Offsets) -> Numbers:
    """Return the set photos with these ranks, which must rise and lie below the number of set photos."""
    photos = np.empty(len(ranks), np.int32)
    word, before = 0, 0
    rest = bits[0]
    for place, rank in enumerate(ranks):
        while before + _popcount(rest) <= rank:
            before += _popcount(rest)
            word += 1
            rest = bits[word]
        while before < rank:
            rest &= rest - ONE
            before += 1
        photos[place] = word * 64 + _lowest(rest)
    return photos


@njit(cache=True, nogil=True)
def count_items(bits: Bits, starts: Offsets, items: Numbers, width: int) -> Numbers:
    """Count how often each item occurs in the rows of the set photos."""
    counts = np.zeros(width, np.int32)
    for word in range(len(bits)):
        rest = bits[word]
        while rest:
            photo = word * 64 + _lowest(rest)
            rest &= rest - ONE
            for position in range(starts[photo], starts[photo + 1]):
                counts[np.uint32(items[np.uint64(position)])] += 1
    return counts


@njit(cache=True, nogil=True)
def page_in_order(bits: Bits, order: Numbers, offset: int, size: int) -> Numbers:
    """Return `size` set photos in the given order, after skipping `offset`. There must be that many."""
    photos = np.empty(size + 1, np.int32)
    seen = -offset
    for photo in order:
        if seen == size:
            break
        # Writing without a branch is twice as quick on the long way to a deep page.
        photos[max(seen, 0)] = photo
        seen += _has(bits, photo)
    return photos[:size]


@njit(cache=True, nogil=True)
def rank_in_order(bits: Bits, order: Numbers, wanted: int) -> int:
    """Count the set photos that come before one in the given order."""
    rank = 0
    for photo in order:
        if photo == wanted:
            break
        rank += _has(bits, photo)
    return rank


@njit(cache=True, nogil=True)
def texts_containing(starts: Offsets, data: NDArray[np.uint8], piece: NDArray[np.uint8]) -> Numbers:
    """Return the numbers of the packed texts in which the piece, of one byte or more, occurs."""
    found = np.empty(len(starts), np.int32)
    count, text = 0, 0
    middle, last = len(piece) // 2, len(piece) - 1
    for block in range(0, len(data) - last, SCAN_BLOCK):
        end = min(block + SCAN_BLOCK, len(data) - last)
        heads, middles, tails = data[block:end], data[block + middle : end + middle], data[block + last : end + last]
        # This loop vectorises, and rules out nearly every block.
        likely = False
        for place in range(len(heads)):
            likely |= (heads[place] == piece[0]) & (middles[place] == piece[middle]) & (tails[place] == piece[last])
        if not likely:
            continue
        for position in range(block, end):
            matched = 0
            while matched <= last and data[position + matched] == piece[matched]:
                matched += 1
            if matched > last:
                while starts[text + 1] <= position:
                    text += 1
                if count == 0 or found[count - 1] != text:
                    found[count] = text
                    count += 1
    return found[:count]


@njit(cache=True, nogil=True)
def texts_like(starts: Offsets, data: NDArray[np.uint8], pattern: NDArray[np.uint8]) -> Numbers:
    """Return the numbers of the packed texts that a pattern matches, in which * is any text and ? any character."""
    found = np.empty(len(starts), np.int32)
    count = 0
    for text in range(len(starts) - 1):
        position, end = starts[text], starts[text + 1] - 1
        place, star, resume = 0, -1, position
        while position < end:
            if place < len(pattern) and pattern[place] == ANY_TEXT:
                place += 1
                star, resume = place, position
            elif place < len(pattern) and pattern[place] == ANY_CHARACTER and data[position] & 0xC0 != 0x80:
                place, position = place + 1, position + 1
                while data[position] & 0xC0 == 0x80:  # the rest of a character's bytes
                    position += 1
            elif place < len(pattern) and pattern[place] == data[position]:
                place, position = place + 1, position + 1
            elif star >= 0:
                resume += 1
                place, position = star, resume
            else:
                break
        while place < len(pattern) and pattern[place] == ANY_TEXT:
            place += 1
        if position == end and place == len(pattern):
            found[count] = text
            count += 1
    return found[:count]

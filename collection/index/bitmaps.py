"""Between flags and the bitmaps that the kernels take."""

import numpy as np

from collection.index.arrays import Bits, Flags


def words_for(photo_count: int) -> int:
    """Return a bitmap's length, which is never zero."""
    return photo_count // 64 + 1


def packed(flags: Flags) -> Bits:
    octets = np.zeros(8 * words_for(len(flags)), np.uint8)
    octets[: (len(flags) + 7) // 8] = np.packbits(flags, bitorder="little")
    return octets.view(np.uint64)


def count_bits(bits: Bits) -> int:
    return int(np.bitwise_count(bits).sum(dtype=np.uint32))

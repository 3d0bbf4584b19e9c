"""What speaks for putting one tag under another, for every pair in which that would be true."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.arrays import Flags, Numbers, Offsets, Rows
from collection.index.view import Index
from directory.building.network import Network
from directory.building.standing import Standing
from facets.meaning.model import Meanings

LEAST_SHARE = 0.25  # of a tag's photos, that every tag above it is on
DOUBT = 0.5  # votes against, so that a single photo proves less than twenty
GREATEST_LIFT = 4.0  # beyond this a rarer parent is no better a parent
PAIRS_AT_ONCE = 256
SHORTEST_NAME = 4  # letters, for a tag to be recognised inside another
Shares = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Evidence:
    """The other arrays stand beside `above.items`."""

    above: Rows  # for each tag, those on at least LEAST_SHARE of its photos
    below: Numbers
    shares: Shares  # the share of its photographers who agree, each with one vote however many photos they took
    lifts: Shares  # the logarithm of that share over the upper tag's share of all photos
    likeness: Shares  # of the two as words, or 0 where it is not known
    named: Flags  # whether the upper tag is part of its name, as pisa is of towerofpisa


@njit(cache=True, nogil=True)
def _often_with(starts: Offsets, shared: Numbers, counts: Numbers) -> Flags:
    often = np.zeros(len(shared), np.bool_)
    for tag in range(len(counts)):
        for link in range(starts[tag], starts[tag + 1]):
            often[link] = shared[link] >= LEAST_SHARE * counts[tag]
    return often


@njit(cache=True, nogil=True)
def _vote(
    tag_starts: Offsets,
    photos: Numbers,
    photo_starts: Offsets,
    tags: Numbers,
    voters: Numbers,
    above_starts: Offsets,
    above: Numbers,
    shares: Shares,
) -> None:
    uploads = np.zeros(len(voters), np.int32)
    votes = np.zeros(len(tag_starts) - 1)
    for tag in range(len(votes)):
        if above_starts[tag] == above_starts[tag + 1]:
            continue
        own = photos[tag_starts[tag] : tag_starts[tag + 1]]
        for other in above[above_starts[tag] : above_starts[tag + 1]]:
            votes[other] = 0
        for photo in own:
            uploads[voters[photo]] += 1
        cast = DOUBT
        for photo in own:
            if photo_starts[photo] < photo_starts[photo + 1]:
                vote = 1 / uploads[voters[photo]]
                cast += vote
                for other in tags[photo_starts[photo] : photo_starts[photo + 1]]:
                    votes[other] += vote
        for photo in own:
            uploads[voters[photo]] = 0
        for link in range(above_starts[tag], above_starts[tag + 1]):
            shares[link] = votes[above[link]] / cast


@njit(cache=True, nogil=True)
def _holds(starts: Offsets, text: NDArray[np.uint8], wholes: Numbers, parts: Numbers) -> Flags:
    found = np.zeros(len(wholes), np.bool_)
    for pair in range(len(wholes)):
        first, length = starts[parts[pair]], starts[parts[pair] + 1] - starts[parts[pair]] - 1
        if length >= SHORTEST_NAME:
            for place in range(starts[wholes[pair]], starts[wholes[pair] + 1] - length):
                same = 0
                while same < length and text[place + same] == text[first + same]:
                    same += 1
                found[pair] |= same == length
    return found


def gather_evidence(index: Index, network: Network, standing: Standing, meanings: Meanings) -> Evidence:
    links = network.links
    kept = np.flatnonzero(_often_with(links.starts, network.shared, network.counts))
    above = Rows(np.searchsorted(kept, links.starts), links.items[kept])
    below, shares = above.row_of_items(), np.zeros(len(kept), np.float32)
    photos, tags = index.tag_photos, index.visible_photo_tags()
    _vote(photos.starts, photos.items, tags.starts, tags.items, standing.voters, above.starts, above.items, shares)
    rarity = (max(index.everything.count, 1) / np.maximum(network.counts, 1)).astype(np.float32)
    lifts = np.minimum(np.log(shares * rarity[above.items]), GREATEST_LIFT)
    named = _holds(index.tag_keys.starts, index.tag_keys.data, below, above.items)
    return Evidence(above, below, shares, lifts, _likeness(meanings, below, above.items), named)


def _likeness(meanings: Meanings, ones: Numbers, others: Numbers) -> Shares:
    likeness, rows = np.zeros(len(ones), np.float32), meanings.vector_of
    known = np.flatnonzero((rows[ones] >= 0) & (rows[others] >= 0))
    for first in range(0, len(known), PAIRS_AT_ONCE):
        pairs = known[first : first + PAIRS_AT_ONCE]
        likeness[pairs] = np.vecdot(meanings.vectors[rows[ones[pairs]]], meanings.vectors[rows[others[pairs]]])
    # Rounded, so that the last bits, which differ between processors, seldom decide anything.
    return likeness.round(2)

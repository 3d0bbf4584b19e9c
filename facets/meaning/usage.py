"""How a collection uses its tags: by how many people, and in what company."""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Numbers, offsets
from collection.index.view import Index
from facets.meaning.batches import guess_batches
from facets.meaning.model import Vectors

MOST_STUDIED = 20_000
MOST_READ = 500_000  # photos, counted once for each tag that they are read for
LONGEST_PHOTO = 300  # tags
SKETCH = 384
CROWD = 5  # users


@dataclass(frozen=True)
class Usage:
    """Everything here runs over the studied tags, the best supported first."""

    tags: Numbers
    keys: list[str]
    counts: Numbers
    users: Numbers
    batches: Numbers  # by photo; empty in a crowd, where owners serve
    voices: NDArray[np.float64]  # how many people, or else batches, speak for the tag
    support: NDArray[np.float64]  # photos, discounted where they come from few people
    crowd: bool  # whether people share a vocabulary here, so that a word which one person uses is suspect
    shares: Any  # sparse: the share of the row's photos that carry the column's tag
    contexts: Vectors  # alike for tags that keep the same company


def study_usage(index: Index, wanted: list[int]) -> Usage:
    """Study the tags that can matter, and the wanted ones, with an amount of work that has a limit."""
    counts, users = index.tag_counts, index.tag_users
    crowd = bool(users.max(initial=0) >= CROWD and 2 * counts[users > 1].sum() >= counts.sum())
    batches = np.zeros(0, np.int32) if crowd else guess_batches(index)
    sources = index.owners if crowd else batches
    # Somebody who gave a thousand photos the same tags has not said so a thousand times.
    echoes = np.where(sources < 0, 1, np.bincount(sources + 1)[sources + 1])
    voices = np.where(users > 0, users, counts).astype(np.float64) if crowd else _voices(index, echoes)
    support = np.sqrt(counts * voices)
    ranked = np.argsort(-support, kind="stable")[: np.count_nonzero(counts)]
    tags = ranked[(np.arange(len(ranked)) < MOST_STUDIED) | np.isin(ranked, wanted)].astype(np.int32)
    keys = index.tag_keys.take(tags).tolist()
    shares = _shares(index, tags, echoes)
    contexts = _contexts(shares, support[tags], keys)
    return Usage(tags, keys, counts[tags], users[tags], batches, voices[tags], support[tags], crowd, shares, contexts)


def unit(vectors: NDArray[np.floating[Any]]) -> Vectors:
    """Scale each row to length 1, or leave it at 0."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Vectors = (vectors / np.maximum(lengths, 1e-9)).astype(np.float32, copy=False)
    return scaled


def _voices(index: Index, echoes: NDArray[np.intp]) -> NDArray[np.float64]:
    voices: NDArray[np.float64] = index.tag_photos.matrix(len(echoes)) @ (~index.mask.photos / echoes)
    return np.maximum(voices, 1)


def _shares(index: Index, tags: Numbers, echoes: NDArray[np.intp]) -> Any:
    from scipy.sparse import csr_array

    lengths = index.tag_photos.lengths[tags]
    read = lengths
    if lengths.sum() > MOST_READ:
        roots = np.sqrt(lengths)
        read = np.minimum(lengths, np.ceil(roots * MOST_READ / roots.sum()).astype(np.int64))
    starts, rows = offsets(read), np.repeat(np.arange(len(tags)), read)
    steps = (np.arange(starts[-1]) - starts[rows]) * lengths[rows] // read[rows]
    photos = index.tag_photos.items[index.tag_photos.starts[tags][rows] + steps]

    sizes = index.photo_tags.lengths[photos]
    weights = echoes[photos] ** -0.5 * (~index.mask.photos[photos] & (sizes <= LONGEST_PHOTO))
    weights /= np.maximum(np.bincount(rows, weights, len(tags)), 1e-9)[rows]
    used, columns = np.unique(photos, return_inverse=True)
    reader = csr_array((weights.astype(np.float32), columns, starts), shape=(len(tags), len(used)))
    reader.eliminate_zeros()
    return reader @ index.photo_tags.matrix(index.tag_count)[used][:, tags].astype(np.float32)


def _contexts(shares: Any, support: NDArray[np.float64], keys: list[str]) -> Vectors:
    """Return each tag's positive pointwise mutual information with all others, hashed into a few dimensions."""
    from scipy.sparse import csr_array

    expected = (support / max(support.sum(), 1)).astype(np.float32) @ shares
    columns = shares.indices
    surprise = np.maximum(np.log(shares.data / expected[columns]), 0) * np.sqrt(shares.data)
    # Rare company is mostly chance.
    surprise *= (support / (support + 5)).astype(np.float32)[columns]
    hashes = np.array([zlib.crc32(key.encode()) for key in keys], np.int64)
    signs = (1 - 2 * (hashes >> 31)).astype(np.float32)
    sketch = csr_array((surprise * signs[columns], (hashes % SKETCH)[columns], shares.indptr), (len(keys), SKETCH))
    return unit(sketch.toarray())

"""The vectors of all words that were ever embedded, so that each is embedded once."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from collection.progress import Progress, silent
from facets.meaning.embedding import FILES, Embedder
from facets.meaning.model import Vectors
from facets.meaning.usage import unit

STEP = 1_000


class WordVectors:
    def __init__(self, model: str, folder: Path) -> None:
        self.model = model
        # A folder may be given another model, whose vectors must not mix with the last one's.
        own_file = Path(model).expanduser() / FILES[-1]
        self.version = f"{model}@{own_file.stat().st_mtime}" if own_file.is_file() else model
        self.path = folder / f"{hashlib.blake2b(self.version.encode(), digest_size=8).hexdigest()}.sqlite3"
        self._read: dict[str, bytes] = {}

    def missing(self, words: Iterable[str]) -> list[str]:
        wanted = [word for word in dict.fromkeys(words) if word not in self._read]
        try:
            with self._connect() as database:
                for first in range(0, len(wanted), STEP):
                    some = wanted[first : first + STEP]
                    marks = ",".join("?" * len(some))
                    self._read.update(database.execute(f"SELECT * FROM vectors WHERE word IN ({marks})", some))
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            # The file is damaged, and holds nothing that cannot be worked out again.
            self.path.unlink()
        return [word for word in wanted if word not in self._read]

    def learn(self, words: Iterable[str], progress: Progress = silent) -> None:
        """Embed the words that are new. Raises ModelError."""
        if not (new := self.missing(words)):
            return
        embedder = Embedder(self.model, progress)
        with self._connect() as database:
            for first in range(0, len(new), STEP):
                progress("Learning what words mean", first, len(new))
                some = new[first : first + STEP]
                vectors = embedder.embed(some)
                # A byte a dimension is a quarter of the size, and rounds away differences between processors.
                rounded = np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
                rows = dict(zip(some, map(bytes, rounded), strict=True))
                with database:
                    database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows.items())
                self._read |= rows

    def of(self, words: Sequence[str]) -> Vectors:
        """Return a row for each word, of zeros if it has not been learnt, and with no columns if none has."""
        self.missing(words)
        blank = bytes(len(next(iter(self._read.values()), b"")))
        packed = b"".join(self._read.get(word, blank) for word in words)
        return unit(np.frombuffer(packed, np.int8).reshape(len(words), len(blank)).astype(np.float32))

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=30)) as database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (word TEXT PRIMARY KEY, vector BLOB)")
            yield database

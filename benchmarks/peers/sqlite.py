"""Plain SQL: an indexed table of taggings in SQLite, asked in this process, without HTTP."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import orjson

from benchmarks.peers.task import PAGE_SIZE, TOP_TAGS, Answer, Ask, offset_of
from benchmarks.workspace import collection_records, work_folder
from collection.query import Query
from collection.text import tag_key

SCHEMA = """
    CREATE TABLE photos (id INTEGER PRIMARY KEY, title TEXT, owner TEXT, taken TEXT, tags TEXT);
    CREATE TABLE tags (id INTEGER PRIMARY KEY, key TEXT UNIQUE);
    CREATE TABLE taggings (photo INTEGER, tag INTEGER, PRIMARY KEY (photo, tag)) WITHOUT ROWID;
    CREATE VIRTUAL TABLE photos_fts USING fts5(title, tags, content="photos", tokenize="unicode61 remove_diacritics 2");
"""
FILL = """
    INSERT INTO tags (key) SELECT value FROM photos, json_each(photos.tags) GROUP BY value ORDER BY count(*) DESC;
    INSERT INTO taggings SELECT photos.id, tags.id FROM photos, json_each(photos.tags) JOIN tags ON tags.key = value;
    INSERT INTO photos_fts (rowid, title, tags) SELECT id, title, tags FROM photos;
    INSERT INTO photos_fts (photos_fts) VALUES ('optimize');
    CREATE INDEX by_tag ON taggings (tag, photo);
    CREATE INDEX by_date ON photos (taken);
    CREATE INDEX by_title ON photos (title);
    ANALYZE;
"""
ORDERS = {"": "taken DESC", "oldest": "taken", "title": "title"}
COUNT_TAGS = f"""
    SELECT key, photos FROM (
        SELECT tag, count(*) AS photos FROM subset CROSS JOIN taggings USING (photo)
        GROUP BY tag ORDER BY photos DESC LIMIT {TOP_TAGS}
    ) JOIN tags ON tags.id = tag
"""


def database(name: str) -> Path:
    """Return the collection as a SQLite file, loading it the first time."""
    path = work_folder("peers") / f"{name}.db"
    if not path.exists():
        unfinished = path.with_suffix(".part")
        unfinished.unlink(missing_ok=True)
        rows = (
            (each.title, each.owner, str(each.taken or ""), orjson.dumps(sorted(set(map(tag_key, each.tags)))).decode())
            for each in collection_records(name)
        )
        with closing(sqlite3.connect(unfinished)) as connection:
            connection.executescript("PRAGMA journal_mode=OFF; PRAGMA cache_size=-1000000;" + SCHEMA)
            connection.executemany("INSERT INTO photos (title, owner, taken, tags) VALUES (?, ?, ?, ?)", rows)
            connection.executescript(FILL)
        unfinished.rename(path)
    return path


def connect(name: str) -> closing[sqlite3.Connection]:
    connection = sqlite3.connect(f"{database(name).as_uri()}?immutable=1", uri=True, isolation_level=None)
    connection.executescript("PRAGMA mmap_size=4000000000; PRAGMA cache_size=-1000000; PRAGMA temp_store=MEMORY;")
    return closing(connection)


def subset_sql(connection: sqlite3.Connection, query: Query) -> str:
    """Return a SELECT of the query's photos that walks its rarest clause and probes the index for the rest."""

    def numbers(keys: tuple[str, ...]) -> list[int]:
        return sorted(connection.execute("SELECT id FROM tags WHERE key = ?", (key,)).fetchone()[0] for key in keys)

    def among(tags: list[int]) -> str:
        return f"tag IN ({', '.join(map(str, tags))})"

    def tagged(tags: list[int]) -> str:
        return f"EXISTS (SELECT 1 FROM taggings WHERE photo = found.photo AND {among(tags)})"

    clauses = sorted(map(numbers, query.clauses))  # tags are numbered by falling frequency
    search = f"SELECT rowid AS photo FROM photos_fts WHERE photos_fts MATCH '\"{query.text}\"*'"
    conditions = [f"NOT {tagged(numbers(query.excluded))}"] if query.excluded else []
    if clauses:
        found = f"SELECT DISTINCT photo FROM taggings WHERE {among(clauses.pop())}"
        conditions += [*map(tagged, clauses), *([f"+photo IN ({search})"] if query.text else [])]
    else:
        found = search if query.text else "SELECT id AS photo FROM photos"
    return f"SELECT photo FROM ({found}) AS found WHERE {' AND '.join(conditions) or 1}"


@contextmanager
def asking(name: str) -> Iterator[Ask]:
    with connect(name) as connection:
        connection.execute("CREATE TEMP TABLE subset (photo INTEGER PRIMARY KEY)")

        def ask(query: Query) -> Answer:
            connection.execute("DELETE FROM subset")
            start = time.perf_counter()
            count = connection.execute(f"INSERT INTO subset {subset_sql(connection, query)}").rowcount
            page = f"SELECT * FROM photos WHERE id IN subset ORDER BY {ORDERS[query.sort]} LIMIT ? OFFSET ?"
            connection.execute(page, (PAGE_SIZE, offset_of(query))).fetchall()
            tag_counts = dict(connection.execute(COUNT_TAGS))
            return Answer(time.perf_counter() - start, count, tag_counts)

        yield ask

"""Write a backup, and put one back. Indexes, thumbnails and word vectors are left out: the site makes them again."""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, default_storage
from django.db import OperationalError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from browser import __version__
from browser.backup import databases
from browser.data_folder import OWNER_ONLY
from browser.server.first_run import sample_folder
from collection.errors import Refused
from collection.locks import exclusive
from collection.management.base import migrate_if_needed
from collection.models import Source, State
from collection.progress import Progress, silent
from collection.sources.reading import Kind

MANIFEST, DATABASE = "facetry.json", "database"


def write_backup(path: Path, progress: Progress = silent) -> None:
    """The file appears whole or not at all. It holds password hashes and answers, so only its owner may read it."""
    if path.suffix.lower() != ".zip":
        raise Refused(f"{path}: the name must end in .zip.")
    manifest = {
        "release": __version__,
        "made": timezone.now().isoformat(timespec="seconds"),
        "database": connection.display_name,
        "migrations": sorted(MigrationLoader(connection).graph.leaf_nodes()),
    }
    with _scratch_beside(path, f"Could not write {path}") as scratch:
        progress("Copying the database")
        databases.dump(scratch / DATABASE)
        with ZipFile(draft := scratch / "draft", "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
            archive.write(scratch / DATABASE, DATABASE)
            # Files are stored before the rows that name them, so reading them last misses none.
            _add_files(archive, progress)
        draft.chmod(OWNER_ONLY)
        draft.replace(path)


def restore_backup(path: Path, progress: Progress = silent) -> None:
    """Replace the database. Files are only added, and first, so that a failure leaves the site as it was."""
    with _scratch_beside(settings.FACETRY_DATA / DATABASE, f"Could not restore {path}") as scratch:
        try:
            with ZipFile(path) as archive:
                _check_manifest(archive, path)
                progress("Unpacking the database")
                archive.extract(DATABASE, scratch)
                _restore_files(archive, progress)
        except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
            raise Refused(f"{path} is damaged, or is not a backup of Facetry ({error}).") from error
        progress("Waiting for imports and jobs to end")
        with exclusive("jobs"), exclusive("import"):
            progress("Loading the database")
            databases.load(scratch / DATABASE)
            migrate_if_needed()
            _follow_the_sample()


@contextmanager
def _scratch_beside(path: Path, failure: str) -> Iterator[Path]:
    """Not in the system's temporary folder, which is often too small for a database."""
    try:
        with TemporaryDirectory(dir=path.resolve().parent, prefix=".facetry-") as folder:
            yield Path(folder)
    except (OSError, OperationalError, sqlite3.Error) as error:
        raise Refused(f"{failure}: {getattr(error, 'strerror', None) or error}.") from error


def _storages() -> dict[str, Storage]:
    return {"uploads": default_storage, "sample": FileSystemStorage(sample_folder())}


def _names_in(storage: Storage, folder: str = "") -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = storage.listdir(folder)
        yield from (folder + name for name in files)
        for name in folders:
            yield from _names_in(storage, f"{folder}{name}/")


def _add_files(archive: ZipFile, progress: Progress) -> None:
    for shelf, storage in _storages().items():
        names = list(_names_in(storage))
        for done, name in enumerate(names):
            progress(f"Copying the {shelf}", done, len(names))
            # Pictures are compressed already, and a plain ZipInfo stores them as they are.
            entry = ZipInfo(f"{shelf}/{name}", timezone.now().timetuple()[:6])
            with (
                suppress(FileNotFoundError),
                storage.open(name) as file,
                archive.open(entry, "w", force_zip64=True) as copy,
            ):
                shutil.copyfileobj(file, copy)


def _restore_files(archive: ZipFile, progress: Progress) -> None:
    storages, entries = _storages(), archive.infolist()
    for done, entry in enumerate(entries):
        progress("Restoring files", done, len(entries))
        shelf, _, name = entry.filename.partition("/")
        storage = storages.get(shelf)
        if storage is None or entry.is_dir() or (storage.exists(name) and storage.size(name) == entry.file_size):
            continue
        storage.delete(name)
        with archive.open(entry) as content:
            file = File(content, name)
            file.size = entry.file_size
            storage.save(name, file)


def _check_manifest(archive: ZipFile, path: Path) -> None:
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["database"] != connection.display_name:
        raise Refused(f"{path} is a backup of {manifest['database']}, and this site uses {connection.display_name}.")
    if not {tuple(name) for name in manifest["migrations"]} <= MigrationLoader(None).graph.nodes.keys():
        raise Refused(f"{path} was made by Facetry {manifest['release']}. Upgrade this {__version__} first.")


@transaction.atomic
def _follow_the_sample() -> None:
    """The sample's pictures lie in the data folder, which may be another one now."""
    here = str(sample_folder())
    if Source.objects.filter(kind=Kind.SAMPLE).exclude(folder=here).update(folder=here):
        State.advance(State.lock().batch)

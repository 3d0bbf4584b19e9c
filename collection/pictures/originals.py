"""Where a photo's own file lies: below its source's folder, in a zip file there, or in Django's storage."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from django.core.files.storage import default_storage

from collection.errors import Refused
from collection.index.photos import PhotoDetails
from collection.records import is_address
from collection.sources.archives import open_zip
from collection.sources.files import InputFile, on_disk
from collection.sources.picture_files.paths import inside
from collection.sources.reading import Kind


@dataclass(frozen=True)
class Original:
    """Equal for two requests exactly if the picture is."""

    suffix: str
    path: Path | None = None
    version: tuple[int, int] | None = None
    name: str = ""  # within the zip file at `path`; or in the storage, where it is a hash of the content

    def draw(self, box: tuple[int, int]) -> bytes:
        from collection.pictures.drawing import draw

        if self.path is None:
            with stored_on_disk(self.name) as copy:
                return draw(copy, self.suffix, box)
        if not self.name:
            return draw(self.path, self.suffix, box)
        with open_zip(InputFile(self.path, self.path.name)) as archive:
            if self.name not in archive.namelist():
                raise Refused("no longer in its zip file")
            with on_disk(archive.open(self.name)) as copy:
                return draw(copy, self.suffix, box)


def stored_on_disk(name: str) -> AbstractContextManager[Path]:
    """Fetch a file from the storage, which need not be a disk."""
    return on_disk(default_storage.open(name))


def find_original(photo: PhotoDetails) -> Original:
    suffix = PurePosixPath(photo.image).suffix.lower()
    if photo.image and photo.source.kind == Kind.UPLOADS and not is_address(photo.image):
        return Original(suffix, name=photo.image)
    if not photo.image or is_address(photo.image) or not photo.source.folder:
        raise Refused("no local picture")
    outer, name = photo.image, ""
    if photo.source.kind == Kind.FLICKR_EXPORT and ".zip/" in outer:
        stem, _, name = outer.partition(".zip/")
        outer = f"{stem}.zip"
    # Checked on every request: a file can become a link after its import.
    path = inside(Path(photo.source.folder), outer)
    status = path.stat()
    return Original(suffix, path, (status.st_size, status.st_mtime_ns), name)

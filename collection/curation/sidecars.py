"""The cleaned tags as XMP sidecars, in a folder of their own: the originals are never written to."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape

from collection.errors import Refused
from collection.index.photos import PhotoDetails
from collection.progress import Progress, silent
from collection.records import is_address
from collection.sources.picture_files.xmp import DC, RDF
from collection.sources.reading import Kind

if TYPE_CHECKING:
    from collection.index.view import Index

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.+$')
LONGEST_NAME = 220  # bytes
PACKET = f"""<?xml version="1.0" encoding="UTF-8"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/" x:xmptk="Facetry">
 <rdf:RDF xmlns:rdf="{RDF[1:-1]}">
  <rdf:Description rdf:about="" xmlns:dc="{DC[1:-1]}">
   <dc:subject>
    <rdf:Bag>
{{items}}    </rdf:Bag>
   </dc:subject>
  </rdf:Description>
 </rdf:RDF>
</x:xmpmeta>
"""


def sidecar(tags: Sequence[str]) -> str:
    return PACKET.format(items="".join(f"     <rdf:li>{escape(_NOT_IN_XML.sub('', tag))}</rdf:li>\n" for tag in tags))


def write_sidecars(index: "Index", folder: Path, short_names: bool = False, progress: Progress = silent) -> int:
    """Write one for each visible photo, in folders that mirror its source's own, and count them."""
    folder = folder.resolve()
    for source in index.facts.sources:
        if source.kind == Kind.FOLDER and folder.is_relative_to(source.folder):
            raise Refused(f"{folder} lies inside the source {source.name}. Name a folder outside {source.folder}.")
    photos = index.everything.photos().tolist()
    taken: set[str] = set()
    try:
        if folder.exists() and any(folder.iterdir()):
            raise Refused(f"{folder} is not empty. Name a new or empty folder, so that nothing is overwritten.")
        for done, number in enumerate(photos):
            photo = index.photo(number)
            stem = _stem(photo, short_names)
            # Some disks do not tell cases apart, and a RAW and a JPEG share their short name.
            if stem.casefold() in taken:
                stem = f"{stem}-{photo.ref}"
            taken.add(stem.casefold())
            path = folder / f"{stem}.xmp"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(sidecar([index.tag_names[tag] for tag in index.tags_of(number)]).encode())
            progress("Writing sidecars", done, len(photos))
    except OSError as error:
        raise Refused(f"{error.filename or folder}: {error.strerror or error}.") from error
    return len(photos)


def _stem(photo: PhotoDetails, short: bool) -> str:
    parts: Sequence[str] = [photo.id]
    if photo.image and not is_address(photo.image):
        picture = PurePosixPath(photo.image)
        parts = (*picture.parent.parts, picture.stem if short else picture.name)
    names = (_NOT_IN_NAMES.sub("_", part).encode()[:LONGEST_NAME] for part in (photo.source.name, *parts))
    return "/".join(name.decode(errors="ignore") for name in names)

"""Small inputs of every kind, and short ways to look at what became of them."""

import io
import json
import random
from xml.sax.saxutils import escape

from PIL import Image

from collection.exporting.photos import imported_photos
from collection.importing.cleaning import clean_photos
from collection.models import Photo, Source, Spelling, State, Tag, Tagging, User
from collection.refresh import refresh
from collection.sources.opening import open_source
from collection.sources.options import ImportOptions
from collection.sources.reading import Scan


def jsonl(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def rows(count, word="photo", **more):
    return [{"id": str(n), "title": f"{word} {n}", "tags": [word, f"tag{n}"], **more} for n in range(count)]


def read(location, scan=None, **options):
    """Return a source's photos by id, without a database."""
    reading = open_source(str(location), ImportOptions(**options))
    return {photo.id: photo for photo in clean_photos(reading, scan or Scan(), 0)}


def stored():
    return {(photo.source, photo.id): photo for photo in imported_photos()}


def stored_tags():
    return {photo_id: sorted(photo.tags) for (_, photo_id), photo in stored().items()}


def every_row():
    return [
        list(model.objects.order_by("pk").values_list())
        for model in (State, Source, Photo, Tagging, Tag, Spelling, User)
    ]


def counts(report):
    return report.added, report.updated, report.unchanged, report.skipped


def build_index(settings):
    settings.FACETRY_LANES = {"browse": ["collection.refresh.build_index"]}
    refresh()


def xmp(subject=None, hierarchy=(), title=""):
    def bag(name, items):
        return f"<{name}><rdf:Bag>{''.join(f'<rdf:li>{escape(item)}</rdf:li>' for item in items)}</rdf:Bag></{name}>"

    fields = "" if subject is None else bag("dc:subject", subject)
    fields += bag("lr:hierarchicalSubject", hierarchy) if hierarchy else ""
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        '<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:lr="http://ns.adobe.com/lightroom/1.0/">'
        f"{fields}{bag('dc:title', [title])}</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def exif(taken=None, **tags):
    block = Image.Exif()
    numbers = {"make": 0x010F, "model": 0x0110, "orientation": 0x0112, "artist": 0x013B}
    block.update({numbers[name]: value for name, value in tags.items()})
    if taken:
        block.get_ifd(0x8769)[0x9003] = taken
    return block


def picture_bytes(keywords=None, seed=0, size=(48, 32), kind="JPEG", **saving):
    """Return noise, which differs by `seed`."""
    image = Image.frombytes("RGB", (48, 32), random.Random(seed).randbytes(48 * 32 * 3)).resize(size)
    image.save(buffer := io.BytesIO(), kind, **({"xmp": xmp(keywords)} if keywords else {}), **saving)
    return buffer.getvalue()


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def picture(path, keywords=None, seed=None, **more):
    return put(path, picture_bytes(keywords, path.name if seed is None else seed, **more))


def raw_bytes(**tags):
    """A RAW file's layout: TIFF metadata, a thumbnail, a preview, and larger sensor data packed as lossless JPEG."""
    sensor = picture_bytes(size=(400, 300)).replace(b"\xff\xc0", b"\xff\xc3", 1)
    return exif(**tags).tobytes()[6:] + picture_bytes(size=(16, 12)) + sensor + picture_bytes(size=(120, 80))

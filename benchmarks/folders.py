"""Importing a folder, beside ExifTool merely reading the same fields from the same files."""

import io
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from benchmarks.processes import run_measured
from benchmarks.report import duration, print_table, ratio, verdict
from benchmarks.sites import run_facetry
from benchmarks.workspace import SEED, work_folder
from collection.sample import generate_records

CLIP_ART = Path("/usr/share/openclipart/svg")
FIELDS = "Subject Keywords HierarchicalSubject TagsList XPKeywords Title ObjectName Creator By-line Artist "
FIELDS += "DateTimeOriginal Orientation Make Model ImageWidth ImageHeight"
JPEGS, SPEED_UP = 5000, 2


def generated_jpegs() -> Path:
    """Return a folder of JPEGs into which ExifTool has written generated EXIF, IPTC and XMP."""
    folder = work_folder("folders", "jpegs")
    if (done := folder / ".done").exists():
        return folder
    noise = np.random.default_rng(SEED).integers(0, 256, (60, 80, 3), np.uint8)
    Image.fromarray(noise).resize((800, 600)).save(jpeg := io.BytesIO(), "JPEG")
    arguments = []
    for record in generate_records(JPEGS, SEED):
        path = folder / record.owner / f"{record.id}.jpg"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(jpeg.getvalue())
        arguments += [f"-{field}={tag}" for tag in record.tags for field in ("XMP:Subject", "IPTC:Keywords")]
        arguments += [f"-XMP:Title={record.title}", f"-Artist={record.owner}", f"-DateTimeOriginal={record.taken}"]
        arguments += ["-Make=Generated", "-Model=One", "-overwrite_original", str(path), "-execute"]
    (script := folder / ".arguments").write_text("\n".join(arguments[:-1]), "utf-8")
    run_measured(["exiftool", "-@", script])
    done.touch()
    return folder


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="Default: generated JPEGs, and Debian's openclipart-svg.")
    folders = {str(folder): folder for folder in parser.parse_args().folders}
    if not shutil.which("exiftool"):
        sys.exit("ExifTool is not installed.")
    if not folders:
        folders = {f"{JPEGS:,} generated JPEGs": generated_jpegs()}
        folders |= {"openclipart-svg": CLIP_ART} if CLIP_ART.is_dir() else {}
    rows, met = [], True
    for title, folder in folders.items():
        with TemporaryDirectory(dir=work_folder("folders")) as data:
            run_facetry(Path(data), "sources")  # makes the database
            first, again = (run_facetry(Path(data), "import_photos", folder).seconds for _ in range(2))
        # Real files only, so that ExifTool does not read a picture again for each link to it.
        files = [str(path) for path in folder.rglob("[!.]*") if path.is_file() and not path.is_symlink()]
        (listed := work_folder("folders") / "files").write_text("\n".join(files), "utf-8")
        peer = run_measured(["exiftool", "-json", "-fast", *(f"-{name}" for name in FIELDS.split()), "-@", listed])
        rows.append((title, duration(first), duration(again), duration(peer.seconds), ratio(peer.seconds, first)))
        met &= peer.seconds >= SPEED_UP * first
    print_table(("Folder", "Whole import", "Second scan", "ExifTool reading", "Ratio"), rows, "Importing folders")
    print(verdict(f"At least {SPEED_UP}x as fast as ExifTool", met))


if __name__ == "__main__":
    main()

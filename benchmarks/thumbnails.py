"""Thumbnails of generated 12-megapixel JPEGs: when first drawn, from the cache, and for a full page at once."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.client import Client
from benchmarks.report import duration, median, median_and_p95, print_table, timed
from benchmarks.sites import facetry_site
from benchmarks.workspace import SEED, work_folder

PICTURES, SIZE = 60, (4000, 3000)
BROWSER_CONNECTIONS = 6


def camera_folder() -> Path:
    """Return a folder of JPEGs with grain enough to weigh as much as a camera's."""
    folder = work_folder("thumbnails", "camera")
    for number in range(PICTURES):
        if not (path := folder / f"{number}.jpg").exists():
            grain = np.random.default_rng([SEED, number]).integers(0, 256, (SIZE[1] // 6, SIZE[0] // 6, 3), np.uint8)
            Image.fromarray(grain).resize(SIZE, Image.Resampling.BILINEAR).save(path, quality=85)
    return folder


def main() -> None:
    folder = camera_folder()
    with tempfile.TemporaryDirectory(dir=folder.parent) as data, facetry_site(Path(data), folder) as site:
        client = Client(site.port)
        first, second = (
            [photo["thumbnail"] for photo in client.fetch(f"/api/browse/?page={page}").json()["photos"]]
            for page in (1, 2)
        )
        singly = {"One, first drawn": client.times(first), "One, from the cache": client.times(first)}
        rows = [(what, median_and_p95(times)) for what, times in singly.items()]
        shares = [second[number::BROWSER_CONNECTIONS] for number in range(BROWSER_CONNECTIONS)]
        with ThreadPoolExecutor(BROWSER_CONNECTIONS) as pool:
            for state in ("first drawn", "from the cache"):
                seconds = timed(lambda: list(pool.map(lambda share: Client(site.port).times(share), shares)))
                rows.append((f"A page of {len(second)} over six connections, {state}", duration(seconds)))
    weight = median([path.stat().st_size for path in folder.iterdir()]) / 1e6
    print_table((f"Thumbnails of 12-megapixel JPEGs of {weight:.1f} MB", "Time; for one, median / 95th"), rows)


if __name__ == "__main__":
    main()

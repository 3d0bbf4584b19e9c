"""In Chromium, on the sample: the time from a click to its painted facets, and whether pictures move anything."""

import shutil
from collections.abc import Iterator
from random import Random

from playwright.sync_api import Page, Route, sync_playwright

from benchmarks.report import median_and_p95, p95, print_table, verdict
from benchmarks.sites import data_folder, facetry_site
from benchmarks.workspace import SEED

WALKS, CLICKS_PER_WALK = 20, 3
SHIFT_PAGES = ("/", "/?tag=harbour", "/?tag=fox&sort=oldest", "/directory/")
WINDOWS = {"wide": (1280, 900), "phone": (390, 844)}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

# An urgent task posted from an animation frame runs as soon as that frame is painted.
WATCH = """
    window.painted = () => new Promise((done) => requestAnimationFrame(() => {
        scheduler.postTask(() => done(performance.now()), { priority: "user-blocking" });
    }));
    addEventListener("click", (click) => {
        window.paint = new Promise((done) => addEventListener("htmx:afterSettle", async () => {
            done((await painted()) - click.timeStamp);
        }, { once: true }));
    }, true);
    window.shifted = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((shift) => { shifted += shift.value; }))
        .observe({ type: "layout-shift" });
"""
SHIFT_SO_FAR = "painted().then(painted).then(() => shifted)"
PICTURES_IN_SIGHT_LOADED = """
    () => [...document.images].every((image) => image.complete || image.getBoundingClientRect().top > innerHeight)
"""


def click_times(page: Page) -> Iterator[float]:
    random = Random(SEED)
    for _ in range(WALKS):
        page.goto("/")
        for _ in range(CLICKS_PER_WALK):
            page.wait_for_function(PICTURES_IN_SIGHT_LOADED)
            values = page.locator("#facets a.value:visible")
            if not (offered := values.count()):
                break
            values.nth(random.randrange(offered)).click()
            yield page.evaluate("paint") / 1000


def layout_shift(page: Page, path: str) -> tuple[float, float]:
    """Return the shift until the page is painted without its pictures, and the shift as they then come."""
    held: list[Route] = []
    page.route("**/thumbnails/*", lambda route: held.append(route))
    page.goto(path, wait_until="domcontentloaded")
    before = page.evaluate(SHIFT_SO_FAR)
    page.route("**/thumbnails/*", lambda route: route.continue_())  # the later handler wins
    for route in held:
        route.continue_()
    page.wait_for_function(PICTURES_IN_SIGHT_LOADED)
    return before, page.evaluate(SHIFT_SO_FAR) - before


def main() -> None:
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        print("Chromium is absent.\n")
        return
    with facetry_site(data_folder("sample")) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)

        def open_page(width: int, height: int) -> Page:
            # The policy would forbid the waiting expressions, which are this script's and not the site's.
            page = browser.new_page(base_url=site.url, viewport={"width": width, "height": height}, bypass_csp=True)
            page.add_init_script(WATCH)
            return page

        with open_page(*WINDOWS["wide"]) as page:
            times = list(click_times(page))
        figures = median_and_p95(times)
        rows = [
            (
                f"Click to painted facets, {len(times)} clicks: median / 95th",
                figures,
                verdict("100 ms", p95(times) <= 0.1),
            )
        ]
        for window, size in WINDOWS.items():
            shifts = []
            for path in SHIFT_PAGES:
                with open_page(*size) as page:
                    shifts.append(layout_shift(page, path))
            early, shift = map(max, zip(*shifts, strict=True))
            rows.append((f"Layout shift before the pictures, {window} window", f"{early:.2g}", ""))
            rows.append((f"Layout shift as pictures load, {window} window", f"{shift:.2g}", verdict("0", not shift)))
        print_table((f"Chromium {browser.version.partition('.')[0]}, on the sample", "Measured", "Target"), rows)


if __name__ == "__main__":
    main()

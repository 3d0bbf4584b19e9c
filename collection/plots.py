"""One look for every plot. matplotlib is slow to import, so pages load plots as pictures of their own."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from django.http import HttpResponse

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Told apart by most colour-blind readers, and legible on light and dark pages alike.
COLOURS = ("#2f7fc1", "#e08a1e", "#2a9d7f", "#c8553d", "#9467bd", "#8a8f98")
INK = "#7c828c"

_drawing = threading.RLock()


@contextmanager
def figure(width: float = 6.4, height: float = 3.6) -> Iterator["Figure"]:
    """Give a figure to draw and save within the block. Tags in it stay text: `$` starts no formula."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler

    style: dict[Any, Any] = {
        "text.parse_math": False,
        "axes.formatter.use_mathtext": False,
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "font.size": 10,
        "svg.hashsalt": "facetry",
        **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), INK),
    }
    # matplotlib's settings are global, so threads take turns.
    with _drawing, matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield Figure((width, height), layout="constrained")


def svg_response(drawn: "Figure") -> HttpResponse:
    svg = io.BytesIO()
    drawn.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    # matplotlib styles its shapes inline, which the site's own policy forbids.
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml", headers=headers)

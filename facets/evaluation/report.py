"""The experiment's results in the paper's two forms."""

import io
from collections.abc import Mapping, Sequence

from collection.plots import COLOURS, figure
from facets.evaluation.scores import Score, precision, recall

Scores = Mapping[str, Sequence[Score]]  # by contender, the default last; one for each subset
MEASURES = {"Precision": precision, "Recall": recall}


def table(subsets: Sequence[str], scores: Scores) -> str:
    """Return table 2 in Markdown: right values / values shown, then the figures over all subsets."""
    rows = [["Subset", *scores]]
    for place, subset in enumerate(subsets):
        label = "".join(filter(str.isprintable, subset)).replace("|", r"\|")
        rows.append([label, *(f"{column[place].right}/{column[place].shown}" for column in scores.values())])
    rows += [[name, *(f"{measure(column):.2f}" for column in scores.values())] for name, measure in MEASURES.items()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def plot(scores: Scores, file_format: str) -> bytes:
    """Return figure 8."""
    colours = [COLOURS[-1]] * (len(scores) - 1) + [COLOURS[0]]
    picture = io.BytesIO()
    with figure(8, 3) as drawn:
        panels = drawn.subplots(1, 2, sharey=True)
        for axes, (name, measure) in zip(panels, MEASURES.items(), strict=True):
            bars = axes.barh(list(scores), [measure(column) for column in scores.values()], color=colours)
            axes.bar_label(bars, fmt="%.2f", padding=3)
            axes.set(title=name, xlim=(0, 1))
        panels[0].invert_yaxis()
        drawn.savefig(picture, format=file_format, dpi=150)
    return picture.getvalue()

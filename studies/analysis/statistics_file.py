"""The results page's figures as one table."""

from collections.abc import Iterator, Sequence

from studies.analysis.findings import Finding
from studies.analysis.pairwise import Test

HEADER = (
    *("measure", "row", "condition", "against", "n", "n_against", "value", "low", "high", "sd", "median"),
    *(
        "test",
        "statistic",
        "df1",
        "df2",
        "p",
        "p_holm",
        "p_holm_all",
        "effect_name",
        "effect",
        "effect_low",
        "effect_high",
    ),
)


def statistics_rows(findings: Sequence[Finding]) -> Iterator[list[object]]:
    for finding in findings:
        for row in _rows(finding):
            yield [finding.measure.name, *map(row.get, HEADER[1:])]


def _rows(finding: Finding) -> Iterator[dict[str, object]]:
    for condition, found in finding.estimates:
        row: dict[str, object] = {
            "row": "geometric mean" if finding.is_ratio else "mean",
            "condition": condition.name,
            "value": found.mean,
        }
        yield row | vars(found) | _named(found.interval, "low", "high")
    if finding.overall:
        yield {"row": "overall"} | _test(finding.overall)
    for pair in finding.pairs:
        difference = pair.difference
        row = {"row": "ratio" if finding.is_ratio else "difference", "value": difference.value}
        row |= {"condition": pair.first.name, "against": pair.second.name} | _named(difference.sizes, "n", "n_against")
        yield row | _named(difference.interval, "low", "high") | _test(difference.test) | vars(pair)


def _test(test: Test) -> dict[str, object]:
    interval = _named(test.effect_interval, "effect_low", "effect_high")
    return {"test": test.name} | vars(test) | _named(test.degrees, "df1", "df2") | interval


def _named(values: Sequence[float] | None, *names: str) -> dict[str, object]:
    return dict(zip(names, values or (), strict=False))

"""The few findings that the page opens with. Apart from the largest, each is beyond what chance would give."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from graphwords.analytics.wording import counted
from graphwords.pages.report.findings import Findings
from graphwords.pages.report.subjects import Subject
from graphwords.pages.report.tables import cell, figure, percent

_MOST = 5


class Headline(NamedTuple):
    kicker: str
    name: str
    detail: str
    behind: Subject


def headlines(lists: list[Findings], rising: dict[str, Any] | None, mean: str | None) -> list[Headline]:
    """`lists` are the topics, codes and labels that there are."""
    kinds = (
        _largest(lists),
        _rising(rising),
        _changed(lists, 1),
        _means(lists, mean),
        _groups(lists),
        _changed(lists, -1),
    )
    chosen = [first for found in kinds if (first := next(found, None))][:_MOST]
    return chosen if len(chosen) > 1 else []  # Alone, the largest topic would only repeat the row below it.


def _rows(found: Findings) -> list[dict[str, Any]]:
    return [row for row in found.rows if row["documents"]]


def _largest(lists: list[Findings]) -> Iterator[Headline]:
    for found in lists:
        for row in _rows(found):
            detail = f"{counted(row['documents'])}, {percent(row['share'])} of all"
            yield Headline(f"Largest {found.kind}", row["behind"].title, detail, row["behind"])


def _rising(rising: dict[str, Any] | None) -> Iterator[Headline]:
    for event in rising["events"] if rising else ():
        if rising and event["significant"]:
            detail = f"{cell(event['documents'])} in {'the ' * (rising['every'] == 'week')}{rising['period']}"
            detail += f", against {cell(round(event['expected']))} expected"
            yield Headline("Rising", event["subject"], detail, event["behind"])


def _changed(lists: list[Findings], sign: int) -> Iterator[Headline]:
    """Only changes that last: a spike that is over is no growth."""
    for found in lists:
        changed = [row for row in found.rows if row.get("is_sure") and sign * row["change"] > 0]
        lasting = [row for row in changed if (row["lately"] - row["early"]) / row["change"] >= 0.5]
        for row in sorted(lasting, key=lambda row: -sign * row["change"]):
            detail = f"from {percent(row['early'])} of documents to {percent(row['late'])}"
            kicker = f"{'Growing' if sign > 0 else 'Shrinking'} {found.kind}"
            yield Headline(kicker, row["behind"].title, detail, row["behind"])


def _means(lists: list[Findings], mean: str | None) -> Iterator[Headline]:
    for found in lists if mean else ():
        overall = found.table.attrs["mean"]
        below = [row for row in found.rows if row["high"] is not None and row["high"] < overall and row["pull"]]
        for row in sorted(below, key=lambda row: row["pull"]):
            detail = f"mean {figure(row['mean'])}, against {figure(overall)} for all"
            yield Headline(f"Lowers {mean} most", row["behind"].title, detail, row["behind"])


def _groups(lists: list[Findings]) -> Iterator[Headline]:
    """The cell with the most documents over what its group's size would give."""
    for found in lists:
        cells = [(row, one) for row in found.rows for one in row.get("cells", ()) if one["stands_out"]]
        for row, one in sorted(cells, key=lambda at: (at[0]["share"] - at[1]["share"]) * len(at[1]["of"].ids)):
            detail = f"{percent(one['share'])} of its documents, against {percent(row['share'])} of all"
            yield Headline(f"Stands out in {one['of'].title}", row["behind"].title, detail, one["behind"])

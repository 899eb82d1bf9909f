"""One offline HTML page about a selection: gathering its parts and filling in its template."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from graphwords.analytics.calendar import named_period
from graphwords.analytics.choices import PERIODS
from graphwords.analytics.columns import column_values
from graphwords.analytics.means import numbers_of
from graphwords.analytics.selection import Selection
from graphwords.analytics.wording import counted
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.files import replacing
from graphwords.notes import with_notes
from graphwords.pages.report import findings, sections, tables
from graphwords.pages.report.breakdowns import Across, Timeline
from graphwords.pages.report.findings import noted
from graphwords.pages.report.headlines import headlines
from graphwords.pages.report.network import network
from graphwords.pages.report.samples import Samples
from graphwords.pages.report.subjects import Subject, term_of
from graphwords.progress import progress
from graphwords.settings import choose
from graphwords.threads import together

_COLOURS = 10
_TERMS_CHARTED = 10


def check_options(view: View, across: str | None, mean: str | None, every: str | None) -> None:
    """Refuse a slip before any time goes into finding topics."""
    choose("period", every or "week", PERIODS)
    period = named_period(view, across) if across and across.lower() != "topic" else None
    if period and every not in (None, period):
        raise InputError(f"--across {across} and --every {every} each choose the period; give one of them.")
    if (period or every) and not column_values(view, "date"):
        raise InputError(f"The documents have no dates to count by {period or every}. Load them with --date COLUMN.")
    if mean:
        numbers_of(view, mean)


def write_report(
    selection: Selection, path: Path, title: str | None, across: str | None, mean: str | None, every: str | None
) -> pd.DataFrame:
    """Write the page, and give its file and the number of documents that it rests on."""
    size, notes = noted(lambda: selection.size)
    if not size:
        raise InputError(f"There is nothing to report on in {selection.describe()}.{selection.left_out()}")
    said = noted(selection.report)[1]
    if across and (period := named_period(selection.view, across)):
        across, every = None, period
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {one.__name__: one for one in (tables.cell, tables.figure, tables.percent, tables.with_code)}
    templates.filters["counted"] = counted
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}

    def page() -> str:
        parts = _parts(selection, across, mean, every) | {"title": title or "What the documents say", "said": said}
        parts["cautions"] = [*notes, *filter(None, [selection.left_out().strip()]), *parts["cautions"]]
        return templates.get_template("report.html.j2", globals=parts).render()

    with progress("Writing the report"):
        content = with_notes(page, quiet=True)
    with replacing(path) as file:
        file.write(content.encode(errors="replace"))
    return pd.DataFrame([{"file": str(path), "documents": size}])


def _parts(selection: Selection, across: str | None, mean: str | None, every: str | None) -> dict[str, Any]:
    view, samples = selection.view, Samples(selection)
    timeline, cautions = noted(lambda: Timeline(selection, every))
    groups = Across(selection, across) if across else None
    # The rankings keep the server busy, and the rest mostly this process.
    (ranked, ranking_notes), topics, codes, labels, picture = together(
        partial(noted, partial(sections.rankings, selection)),
        partial(findings.of_topics, selection, mean),
        partial(findings.of_codes, selection, mean, samples),
        partial(findings.of_labels, selection, mean, samples),
        partial(network, selection),
    )
    lists = [found for found in (topics, codes, labels) if found.rows]
    topical = [term_of(view, row["term"]) for row in ranked.records if row["ranking"] == "topical"]
    terms = findings.of_terms(selection, mean, topical[: _TERMS_CHARTED * bool(timeline)])
    for found in (*lists, terms):
        if timeline and found.rows:
            timeline.add_to(found)
        if groups and found is not terms:
            groups.add_to(found)
    rising = sections.what_rises(selection, every, lists) if timeline else None
    return {
        "everyone": Subject("All documents", selection.members),
        "conditions": [condition.typed for condition in selection.conditions],
        "cautions": cautions if column_values(view, "date") else [],
        "headlines": headlines(lists, rising, mean),
        "topics": topics,
        "codes": codes,
        "labels": labels,
        "terms": terms,
        "timeline": timeline,
        "across": groups,
        "mean": mean,
        "rising": rising,
        "network": picture,
        "ranked": ranked,
        "ranking_notes": ranking_notes,
        "settings": tables.Table("settings", sections.settings(selection)),
        "colours": {row["topic"]: colour for colour, row in enumerate(topics.rows[:_COLOURS], 1)},
        "samples": samples,
    }

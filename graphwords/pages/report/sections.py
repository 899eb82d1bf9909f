"""What is rising, the rankings and the settings, from the answers of the commands."""

from pathlib import PurePath
from typing import Any

import pandas as pd

from graphwords.analytics.calendar import dated
from graphwords.analytics.columns import period_days
from graphwords.analytics.pairs import pairs
from graphwords.analytics.rising.question import rising
from graphwords.analytics.selection import Selection
from graphwords.analytics.terms import terms
from graphwords.errors import InputError
from graphwords.pages.report.findings import Findings, noted, read_terms
from graphwords.pages.report.subjects import command, in_period, near, term_of, with_terms
from graphwords.pages.report.tables import Table
from graphwords.topics.record import kept_topics

_RANKED = 15


def what_rises(selection: Selection, every: str | None, lists: list[Findings]) -> dict[str, Any] | None:
    """The `events` of the last `period`. None if there is no earlier one to set it against."""
    try:
        events, notes = noted(lambda: rising(selection, every))
    except InputError:
        return None
    unit, name = events.attrs["every"], events.attrs["period"]
    first, last = period_days(name, unit)
    period = in_period(name, unit, (document for document, day in dated(selection).items() if first <= day <= last))
    themes = {(found.kind, subject.title): subject for found in lists for subject in found.subjects}
    subjects = []
    for event, texts in zip(events.itertuples(), events.attrs["terms"], strict=True):
        whole = (near if texts[1:] else with_terms)(selection, *texts) if texts else themes[event.kind, event.subject]
        subject = whole._replace(title=event.subject).within(period)
        if len(subject.ids) != event.documents:
            remark = f"The finding counts {event.documents:,}: it takes copies once, and leaves out a new source."
            subject = subject._replace(remark=f"{remark} {subject.remark}")
        subjects.append(subject)
    table = Table("rising", events, subjects)
    listed = command(selection, "rising", *(["--every", every] if every else []))
    return {
        "events": table.records,
        "table": table,
        "period": period.title,
        "every": unit,
        "notes": notes,
        "command": listed,
    }


def rankings(selection: Selection) -> Table:
    """Rows of ranking, term, score and documents."""
    first = terms(selection, limit=_RANKED)
    found = {"keyness" if "significant" in first else "pagerank": first}
    found["topical"] = terms(selection, "topical", limit=_RANKED)
    texts = [term_of(selection.view, word) for rows in found.values() for word in rows["term"]]
    read_terms(selection, texts)
    found["pairs"] = pairs(selection, limit=_RANKED).rename(columns={"pair": "term"})
    subjects = [with_terms(selection, text) for text in texts]
    for pair, ends in zip(found["pairs"]["term"], found["pairs"].attrs["terms"], strict=True):
        subjects.append(near(selection, *ends)._replace(title=pair))
    rows = [(name, row.term, row.score, row.documents) for name, rows in found.items() for row in rows.itertuples()]
    return Table("terms", pd.DataFrame(rows, columns=["ranking", "term", "score", "documents"]), subjects)


def settings(selection: Selection) -> pd.DataFrame:
    """What a reader needs to get the same results, less the options that are off."""
    view, kept = selection.view, kept_topics(selection.view.manifest)
    options = view.settings.to_dict()
    options["embeddings"] = options["embeddings"] and PurePath(options["embeddings"]).name
    options["synonyms"] = [", ".join(group) for group in options["synonyms"]]
    options["strip_repeated"] = bool(options["strip_repeated"])  # They may come from outside the selection.
    used = {
        "selection": [condition.typed for condition in selection.conditions] or "all documents",
        "not counted": selection.left_out().strip(),
        "text columns": view.manifest.roles.get("text"),
        **{name.replace("_", " "): value for name, value in options.items()},
        "hidden besides function words": view.manifest.hide,
        "function words shown": view.manifest.unhide,
        "topics found": kept.basis,
        "topic resolution": kept.resolution,
    }
    shown = {name: value for name, value in used.items() if value or value is False}
    return pd.DataFrame(shown.items(), columns=["setting", "value"], dtype=object)

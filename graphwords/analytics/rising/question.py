"""Reading a selection's texts, days and columns for a scan."""

from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd

from graphwords.analytics.choices import LIMIT
from graphwords.analytics.columns import CODE, column_values, period_name, period_number
from graphwords.analytics.conditions import Day
from graphwords.analytics.lookup import hidden_terms, texts_of
from graphwords.analytics.rankings import check_positive, words
from graphwords.analytics.rising.periods import choose_periods
from graphwords.analytics.selection import Selection
from graphwords.analytics.wording import counted
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.statistics import SIGNIFICANCE
from graphwords.text import Vocabulary
from graphwords.text.light import LightTokenizer
from graphwords.text.rules import is_address
from graphwords.threads import together
from graphwords.topics.record import kept_topics


def rising(selection: Selection, every: str | None = None, at: Day = None, limit: int | None = LIMIT) -> pd.DataFrame:
    """The events of the last period, or of the one that holds `at`, the surest first."""
    view = selection.view
    check_positive(limit=limit)
    tokenizer, manifest = LightTokenizer(view.settings), view.manifest
    with ThreadPoolExecutor(1) as loader:  # loads the libraries while the server reads
        loader.submit(import_module, "graphwords.analytics.rising.events")
        loader.submit(tokenizer.prepare)
        loader.submit(is_address, "@")  # compiles its pattern
        every, days = _days_to_read(selection, every, at)
        ids = sorted(days)
        texts = texts_of(view, ids)
    read = [*manifest.columns, *[CODE] * bool(manifest.codes), *["topic"] * (manifest.topics is not None)]
    # One read at a time, so that the server leaves a core to the tokeniser.
    tokens, (hidden, values) = together(
        partial(tokenizer.encode, texts),
        lambda: (hidden_terms(view), {name: column_values(view, name) for name in read}),
    )
    from graphwords.analytics.rising.events import find_events

    places = Vocabulary(ids).places

    def rows(groups: Mapping[Any, list[str]]) -> dict[str, np.ndarray]:
        found = {str(value): places(names) for value, names in groups.items()}
        return {value: members[members >= 0] for value, members in found.items() if members.max() >= 0}

    columns = {column.rstrip("_"): rows(values[column]) for column in manifest.columns}
    themes = {"code": rows(values[CODE])} if manifest.codes else {}
    if manifest.topics is not None:
        names = kept_topics(manifest).names
        themes["topic"] = rows({names.get(topic, topic): ids for topic, ids in values["topic"].items()})
    events = find_events(
        texts, [days[name] for name in ids], every, tokenizer, hidden,
        columns=columns, themes=themes, spell=partial(words, view), limit=limit, tokens=tokens,
    )  # fmt: skip
    if found := int(events["significant"].sum()):
        note("Significant at a false discovery rate of %g: %d of the rows shown.", SIGNIFICANCE, found)
    else:
        note("Nothing rose by more than chance could give.%s", " Take these rows as leads." * bool(len(events)))
    return events.assign(id=pd.Series([ids[row] for row in events["row"]], dtype=str)).drop(columns="row")


def _days_to_read(selection: Selection, every: str | None, at: Day) -> tuple[str, dict[str, str]]:
    """The unit, and the day of each document of the scanned period and its history."""
    dates, members = together(partial(column_values, selection.view, "date"), lambda: selection.members)
    if not dates:
        raise InputError("The documents have no dates. Load them with --date COLUMN.")
    days = {name: moment[:10] for moment, ids in dates.items() for name in ids if name in members}
    if not days:
        raise InputError(f"There is no date in {selection.describe()}; widen the selection.{selection.left_out()}")
    selection.report()
    if undated := len(members) - len(days):
        note("Left out for having no date: %s.", counted(undated))
    sizes = Counter(days.values())
    every, (*earlier, last) = choose_periods(sizes, every, at)
    read = {day: number for day in sizes if earlier[0] <= (number := period_number(day, every)) <= last}
    now = sum(sizes[day] for day, number in read.items() if number == last)
    note(
        "The %s %s has %s, against %s in %s before it.", every, period_name(last, every), counted(now),
        f"{sum(sizes[day] for day in read) - now:,}", counted(len(earlier), every),
    )  # fmt: skip
    return every, {name: day for name, day in days.items() if day in read}

"""Findings over time, and across the groups of a column."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from graphwords.analytics.breakdown import with_groups
from graphwords.analytics.calendar import READABLE_PERIODS, Calendar, calendar, dated
from graphwords.analytics.columns import find_column, groups, period_days, period_range
from graphwords.analytics.selection import Selection
from graphwords.analytics.wording import counted
from graphwords.errors import InputError
from graphwords.pages.report.findings import Findings
from graphwords.pages.report.subjects import Subject, in_group, in_period
from graphwords.pages.report.tables import Table
from graphwords.statistics import SIGNIFICANCE, benjamini_hochberg, p_values, signed_g2

_MOST_COLUMNS = 400  # of a chart
_DAYS_SHOWN = 35
_FEWEST_COLUMNS = 4
_USUAL_SIZE = 10
_GROUPS_SHOWN = 12


class Timeline:
    """The periods of the page's charts. It is false where the dates span fewer than two."""

    def __init__(self, selection: Selection, every: str | None) -> None:
        self.days = sorted(dated(selection).values())
        self.calendar: Calendar = calendar(selection, every or _fitting_period(self.days))
        self.every, names = self.calendar.every, self.calendar.names
        if every and len(names) > _MOST_COLUMNS:
            raise InputError(
                f"From {self.days[0]} to {self.days[-1]} is {counted(len(names), every)}, and a chart takes "
                f"{_MOST_COLUMNS}. Choose a longer --every, or narrow it with --since and --until."
            )
        members: list[list[str]] = [[] for _ in names]
        for name, place in self.calendar.places.items():
            members[place].append(name)
        self.periods = [in_period(name, self.every, ids) for name, ids in zip(names, members, strict=True)]
        self.halves = [
            f"{max(period_days(names[half][0], self.every)[0], self.days[0])} to "
            f"{min(period_days(names[half][-1], self.every)[1], self.days[-1])}"
            for half in self.calendar.halves or ()
        ]

    def __bool__(self) -> bool:
        return len(self.periods) > 1

    def add_to(self, found: Findings) -> None:
        """Give each row `columns`, their `peak`, its `change` from `early` to `late`, and its share `lately`."""
        periods = self.calendar
        counts = np.array([periods.counts(subject.ids) for subject in found.subjects])
        shares = counts / np.maximum(periods.sizes, 1)
        if periods.halves:
            found.table = found.table.assign(change=periods.change(counts))
            (early, before), (late, after) = ((counts[:, at].sum(1), periods.sizes[at].sum()) for at in periods.halves)
            sure = _beyond_chance(late, early + late, after, before + after)
            later = periods.halves[1]
            last = slice((later.start + later.stop) // 2, later.stop)
            for at, row in enumerate(found.rows):
                row["lately"] = counts[at, last].sum() / periods.sizes[last].sum()
                row |= {"early": early[at] / before, "late": late[at] / after, "is_sure": sure[at]}
                row["change"] = found.table["change"][at]
        for row, own in zip(found.rows, shares, strict=False):
            row["peak"] = own[~periods.is_thin].max()
            row["columns"] = [
                {"behind": row["behind"].within(period), "of": period, "share": share, "is_thin": is_thin}
                for period, share, is_thin in zip(self.periods, own.tolist(), periods.is_thin, strict=True)
            ]
        found.command += f" {'--across' if found.kind in ('topic', 'code') else '--every'} {self.every}"
        found.tables["trend"] = _long_table(found, "trend", "period", periods.names, "columns")


def _fitting_period(days: list[str]) -> str:
    """The shortest that is readable and not mostly noise, unless the next would leave too few columns."""
    if not days:
        return "week"
    span = (date.fromisoformat(days[-1]) - date.fromisoformat(days[0])).days
    units = ["day"] * (span < _DAYS_SHOWN) + ["week", "month", "quarter", "year"]
    sizes = [len(period_range((days[0], days[-1]), unit)) for unit in units]
    for unit, size, following in zip(units, sizes, sizes[1:], strict=False):
        if size <= READABLE_PERIODS and (len(days) >= _USUAL_SIZE * size or following < _FEWEST_COLUMNS):
            return unit
    return "year"


class Across:
    """The groups of a column. The largest are `shown`, by their places."""

    def __init__(self, selection: Selection, typed: str) -> None:
        self.selection, self.name, self.column = selection, typed, find_column(selection.view, typed)
        found = groups(selection.view, typed, selection.members)
        self.groups = [in_group(selection.view, self.column, name, ids) for name, ids in found.items()]
        self.shown = sorted(sorted(range(len(found)), key=lambda at: -len(self.groups[at].ids))[:_GROUPS_SHOWN])

    def add_to(self, found: Findings) -> None:
        """Give each row its `cells`. One `stands_out` if its share is above the other groups' by more than chance."""
        if found.column == self.column:
            return
        members, size = [row["behind"].ids for row in found.rows], self.selection.size
        crossed = with_groups(pd.DataFrame(index=range(len(members))), self.selection, members, self.name, False, ())
        counts, sizes = crossed.to_numpy(), np.array(list(crossed.attrs["groups"].values()))
        totals = np.array([[len(ids)] for ids in members])
        is_high = _beyond_chance(counts, totals, sizes, size) & (counts * size > totals * sizes)
        for row, shares, high in zip(found.rows, (counts / sizes).tolist(), is_high, strict=True):
            row["cells"] = [
                {"behind": row["behind"].within(group), "of": group, "share": share, "stands_out": stands_out}
                for group, share, stands_out in zip(self.groups, shares, high, strict=True)
            ]
        found.tables["across"] = _long_table(found, "across", "group", (group.title for group in self.groups), "cells")


def _beyond_chance(both: np.ndarray, first: Any, second: Any, total: int) -> np.ndarray:
    """G² tests of 2 x 2 tables, at the false discovery rate that `compare` uses."""
    return (benjamini_hochberg(p_values(signed_g2(both, first, second, total).ravel())) <= SIGNIFICANCE).reshape(
        both.shape
    )


def _long_table(found: Findings, name: str, heading: str, parts: Iterable[str], key: str) -> Table:
    """A line for each row and part, since a column for each part would not fit a sheet of paper."""
    parts, lines = list(parts), []
    subjects: list[Subject] = []
    for row in found.rows:
        for part, cell in zip(parts, row[key], strict=True):
            total = len(cell["of"].ids)
            lines.append((row["behind"].title, part, len(cell["behind"].ids), total, cell["share"] if total else None))
            subjects.append(cell["behind"])
    frame = pd.DataFrame(lines, columns=[found.kind, heading, "documents", "total", "share"])
    return Table(f"{found.kind}s-{name}", frame, subjects)

"""Topics or codes, counted in each period or in each group of a column."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from graphwords.analytics.calendar import calendar, named_period
from graphwords.analytics.columns import groups, headings
from graphwords.analytics.selection import Selection


def with_groups(
    table: pd.DataFrame, selection: Selection, members: Sequence[Collection[str]], across: str, shares: bool,
    taken: Collection[str],
) -> pd.DataFrame:  # fmt: skip
    """The table with a column for each group: how many of its documents, or what share, are the row's `members`.

    Periods add `change`. `attrs["groups"]` has each of those columns' documents, and `attrs["thin"]` the thin periods.
    No column gets a name that is `taken`.
    """
    attrs = dict(table.attrs)
    if period := named_period(selection.view, across):
        periods = calendar(selection, period)
        sizes, attrs["thin"] = pd.Series(periods.sizes, periods.names), periods.thin
        counts = np.array(list(map(periods.counts, members)), int).reshape(len(members), len(sizes))
        if periods.halves:
            table = table.assign(change=periods.change(counts))
    else:
        found = groups(selection.view, across, selection.members)
        sizes = pd.Series(list(map(len, found.values())), list(headings(across, found, taken).values()), int)
        rows = [[len(row & ids) for ids in found.values()] for row in map(frozenset, members)]
        counts = np.array(rows, int).reshape(len(members), len(sizes))
    cells = pd.DataFrame(counts, columns=sizes.index)
    table = pd.concat([table, cells / sizes if shares else cells], axis=1)
    table.attrs = attrs | {"groups": sizes.to_dict()}
    return table

"""Topics against the values of a column, or against time."""

import pandas as pd

from graphwords.analytics.columns import NO_VALUE, column_values, find_column, groups
from graphwords.analytics.selection import Selection
from graphwords.analytics.view import View
from graphwords.errors import InputError

_PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_MOST_COLUMNS = 5_000
_OWN_COLUMNS = ("topic", "terms", "documents", "share", "quotes", "quote_ids", "change")


def crossed(
    view: View, table: pd.DataFrame, members: list[frozenset[str]], selection: Selection, across: str, shares: bool
) -> pd.DataFrame:
    """The table with a column for each group: how many of its documents, or what share, have the row's topic.

    Periods add `change`: the topic's share of the later half of the periods less its share of the earlier half.
    `attrs["groups"]` has each of those columns' documents.
    """
    period = _period(view, across)
    found = _by_period(view, period, selection) if period else groups(view, across, selection.members)
    if len(found) > _MOST_COLUMNS:
        raise InputError(
            f"--across {across} makes {len(found):,} columns, over {_MOST_COLUMNS:,}; choose a coarser one."
        )
    names = [f"{across}={name}" if name in _OWN_COLUMNS else name for name in found]
    sizes = pd.Series(list(map(len, found.values())), names, int)
    counts = pd.DataFrame([[len(own.intersection(ids)) for ids in found.values()] for own in members], columns=names)
    if period and (half := len(dated := [name for name in names if name != NO_VALUE]) // 2):
        early, late = (counts[part].sum(axis=1) / sizes[part].sum() for part in (dated[:half], dated[-half:]))
        table = table.assign(change=late - early)
    table = pd.concat([table, counts / sizes if shares else counts], axis=1)
    table.attrs["groups"] = sizes.to_dict()
    return table


def _period(view: View, across: str) -> str | None:
    """The period that is meant, unless a file had a column of that name."""
    name = across.lower()
    if name in _PERIODS and name not in map(str.lower, (*view.record.columns, *view.record.roles.get("label", ()))):
        return name
    return "month" if find_column(view, across) == "date" else None


def _by_period(view: View, period: str, selection: Selection) -> dict[str, list[str]]:
    """Every period from the first to the last, a week under the date of its Monday; then the undated."""
    days = {name: moment[:10] for moment, ids in column_values(view, "date").items() for name in ids}
    dated = sorted(selection.members & days.keys())
    if not dated:
        raise InputError(f"--across {period} needs dates, and none of these documents has one; see `load --date`.")
    own = pd.DatetimeIndex([days[name] for name in dated]).to_period(_PERIODS[period])
    found: dict[pd.Period, list[str]] = {each: [] for each in pd.period_range(own.min(), own.max())}
    for name, each in zip(dated, own, strict=True):
        found[each].append(name)
    undated = sorted(selection.members - days.keys())
    return {str(each)[:10]: ids for each, ids in found.items()} | ({NO_VALUE: undated} if undated else {})

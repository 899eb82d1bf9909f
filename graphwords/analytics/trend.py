"""Shares of documents over time."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from graphwords.analytics.calendar import calendar
from graphwords.analytics.choices import PERIODS, SHARES_OF
from graphwords.analytics.columns import column_values, groups, headings
from graphwords.analytics.forms import report_forms
from graphwords.analytics.lookup import find_subject, occurrences
from graphwords.analytics.matching import matching
from graphwords.analytics.selection import Selection, selection_of
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.settings import choose

_COLUMNS = ("period", "documents", "total", "share")


def trend(
    selection: Selection,
    term: str | None = None,
    other: str | None = None,
    every: str | None = None,
    *,
    across: str | None = None,
    share_of: str | None = None,
    explain: bool = False,
) -> pd.DataFrame:
    """For each period, the share of the selected documents that have a term or an edge, or match a query.

    With no term, it is the selection's share of all documents. `across` adds a column of shares for each value of a
    column: of that `group`'s documents, or of the `matches`. `every` is week, unless the dates span years. `explain`
    adds notes on what else could be asked, which a finished page has no use for.
    """
    view = selection.view
    choose("period", every or "week", PERIODS)
    typed = [word for word in (term, other) if word is not None]
    if share_of is not None:
        choose("whole that shares are of", share_of, SHARES_OF)
        if across is None:
            raise InputError("--share-of is about the shares of --across; add --across COLUMN, or leave it out.")
    if typed:
        base, found = selection, selection.members.intersection(_having(view, typed, explain))
    else:
        dates = tuple(condition for condition in selection.conditions if condition.column == "date")
        base, found = selection_of(view, dates, selection.with_test), selection.members
    is_dated = bool(column_values(view, "date"))
    if not is_dated and (across is None or every):
        raise InputError("The documents have no dates. Load them with --date COLUMN, or use --across COLUMN alone.")
    selection.report()
    is_of_group = share_of == "group" if share_of else bool(typed) or not is_dated
    if across is not None and explain:
        _report_shares(selection, base, typed, across, is_of_group)
    if across is not None and not is_dated:
        note("The documents have no dates, so the periods are the values of %s.", across)
        parts = groups(view, across, base.members)
        hits = [len(found.intersection(ids)) for ids in parts.values()]
        totals = [len(ids if is_of_group else found) for ids in parts.values()]
        return _table(list(parts), np.array(hits), np.array(totals))
    periods = calendar(base, every)
    counts = periods.counts
    answer = _table(periods.names, counts(found), periods.sizes)
    if across is not None:
        parts = groups(view, across, base.members if is_of_group else selection.members)
        shares = {
            name: _shares(counts(found.intersection(parts[value])), counts(parts[value] if is_of_group else found))
            for value, name in headings(across, parts, _COLUMNS).items()
        }
        answer = answer.join(pd.DataFrame(shares))
    answer.attrs["thin"] = periods.thin
    return answer


def _having(view: View, typed: list[str], explain: bool) -> Iterable[str]:
    subject = find_subject(view, *typed)
    if isinstance(subject, str):
        return matching(view, subject)
    texts = [term.text for term in subject]
    if explain:
        report_forms(view, texts, texts.__contains__)
    return occurrences(view, *texts)


def _report_shares(selection: Selection, base: Selection, typed: list[str], across: str, is_of_group: bool) -> None:
    conditions = ", ".join(condition.typed for condition in selection.conditions if condition not in base.conditions)
    wanted = " ".join(map(str, typed)) or conditions
    if not wanted:
        note("Each %s's share is of %s documents.", across, "its own" if is_of_group else "all the")
    elif is_of_group:
        message = "Of each %s's own documents, the share with %s. --share-of matches divides those among the values."
        note(message, across, wanted)
    else:
        message = "Of the documents with %s, the share of each %s. --share-of group gives the rate within each."
        note(message, wanted, across)


def _table(periods: list[str], documents: np.ndarray, totals: np.ndarray) -> pd.DataFrame:
    columns = pd.Series(periods, dtype=str), documents, totals, _shares(documents, totals)
    return pd.DataFrame(dict(zip(_COLUMNS, columns, strict=True)))


def _shares(documents: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """A period with no documents has no share."""
    return np.divide(documents, totals, out=np.full(len(totals), np.nan), where=totals > 0)

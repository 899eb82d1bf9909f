"""The codes' counts, by a column too, and what the documents without a code are about."""

from collections import Counter, defaultdict
from functools import partial
from hashlib import blake2b
from heapq import nsmallest
from typing import Any

import pandas as pd

from graphwords.analytics.breakdown import with_groups
from graphwords.analytics.calendar import named_period
from graphwords.analytics.coding import report_gaps
from graphwords.analytics.columns import CODE, NO_VALUE, column_values, grouping, headings, items_of, roles_of
from graphwords.analytics.compare import key_rows
from graphwords.analytics.means import MEAN_COLUMNS, with_means
from graphwords.analytics.rankings import best, words
from graphwords.analytics.selection import Selection, held_out
from graphwords.analytics.wording import counted
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.loader.codes import Code, kept_codes
from graphwords.notes import note
from graphwords.threads import together

_COLUMNS = ("code", "documents", "share")
_SAMPLE = 2_000  # documents, with and without a code
_TERMS_NAMED = 12


def codebook(
    selection: Selection, *, across: str | None = None, shares: bool = False, mean: str | None = None
) -> pd.DataFrame:
    """A row for each code, the largest first; see `Corpus.codebook`."""
    view, codes = selection.view, kept_codes(selection.view.manifest)
    if shares and not across:
        raise InputError("--shares changes the cells of a cross-table; add --across COLUMN.")
    if not codes:
        note("There are no codes yet. `graphwords codebook add NAME --where CONDITION` makes one.")
        return pd.DataFrame(columns=_COLUMNS)
    names, about = [code.name for code in codes], []
    is_over_time = bool(across and named_period(view, across))
    if across and not is_over_time:
        sizes, cells, without = _crossed(selection, across)
    else:
        members = {name: _members(selection, name) for name in names}
        sizes = Counter({name: len(ids) for name, ids in members.items()})
        uncoded = selection.members.difference(*members.values())
        without, about = len(uncoded), [] if across else _about(view, uncoded, selection.members - uncoded)
    names.sort(key=lambda name: -sizes[name])
    table = pd.DataFrame({"code": names, "documents": [sizes[name] for name in names]})
    table["share"] = table["documents"] / selection.size
    selection.report()
    if mean:
        table = with_means(table, selection, mean, [_members(selection, name) for name in names])
    if across and is_over_time:
        table = with_groups(table, selection, [members[name] for name in names], across, shares, _COLUMNS)
    elif across:
        columns = headings(across, cells, (*_COLUMNS, *MEAN_COLUMNS))
        totals = {columns[value]: counts[None] for value, counts in cells.items()}
        counts = pd.DataFrame({columns[value]: [own[name] for name in names] for value, own in cells.items()})
        attrs = table.attrs | {"groups": totals}
        table = table.join(counts / pd.Series(totals, dtype=int) if shares else counts)
        table.attrs = attrs
    table.attrs |= {"without_code": without, "without_code_terms": about}
    share = without / max(selection.size, 1)
    subject = f" They are about: {', '.join(about)}." * bool(about)
    note("%s (%s) with no code, which --where 'code=(none)' selects.%s", counted(without), f"{share:.0%}", subject)
    report_gaps(view, codes)
    return table


def codes_by_name(view: View) -> dict[str, Code]:
    return {code.name: code for code in kept_codes(view.manifest)}


def _members(selection: Selection, name: str) -> frozenset[str]:
    return selection.members.intersection(column_values(selection.view, CODE).get(name, ()))


def _crossed(selection: Selection, across: str) -> tuple[Counter[Any], dict[str, Counter[Any]], int]:
    """The documents of each code, and of None for all: overall and in each group. Then those with no code."""
    view = selection.view
    column, group_names = grouping(view, across)
    chosen = {"ids": None, "test": list(held_out(view))}
    if not selection.is_whole:
        chosen = {"ids": list(selection.members), "test": []}
    rows, (coded,) = together(
        partial(view.read, "codes/by_column", columns=[column, *roles_of(view, column)], **chosen),
        partial(view.read, "codes/coded", **chosen),
    )
    counts = [
        (row["code"], [] if value is None else items_of(value), documents)
        for row in rows
        for (value,), documents in zip(row["values"], row["documents"], strict=True)
    ]
    names = group_names({item for _, items, _ in counts for item in items})
    if counts and not names:
        raise InputError(f"None of these documents has a value for {across!r}; choose another column for --across.")
    sizes: Counter[Any] = Counter()
    cells: dict[str, Counter[Any]] = defaultdict(Counter, {name: Counter() for name in names.values()})
    for code, items, documents in counts:
        sizes[code] += documents
        for name in {names[item] for item in items} or [NO_VALUE]:
            cells[name][code] += documents
    return sizes, cells, sizes[None] - coded["documents"]


def _about(view: View, uncoded: frozenset[str], coded: frozenset[str]) -> list[str]:
    """The words that most set the documents without a code apart from the others."""
    if not uncoded or not coded:
        return []
    sample = _sample(uncoded)
    rows = key_rows(view, sample, sample | _sample(coded), "terms", 2)
    return words(view, best(rows[rows["documents"] >= min(2, len(uncoded))], _TERMS_NAMED).index)


def _sample(ids: frozenset[str]) -> frozenset[str]:
    """The same few on every run, in whatever order they were loaded."""
    return frozenset(nsmallest(_SAMPLE, ids, key=lambda name: blake2b(name.encode(), digest_size=8).digest()))

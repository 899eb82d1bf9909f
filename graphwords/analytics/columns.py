"""The documents' columns, by the names that people know them by, and the periods that dates fall in."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from datetime import date, timedelta
from functools import cache
from typing import Any

from graphwords.analytics.choices import PERIODS
from graphwords.analytics.memo import per_view
from graphwords.analytics.wording import hint
from graphwords.db.order import id_order
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.spelling import equality_key, magnitude, spelled
from graphwords.topics.record import kept_topics, name_key

NO_VALUE = "(none)"
MOST_VALUES = 500
CODE = "code="  # the codebook, read as a column. No column in a condition can have this name.
CODE_NAMES = ("code", "codes")  # The second serves where a file has a column `code`.
_ROLES = ("label", "id", "date", "split", "fold")
_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


class UnknownColumnError(InputError):
    """No file had a column."""


def find_column(view: View, typed: str, stored_topics: bool = True) -> str:
    """The stored name of a column. A file's own `topic` gives way to the kept topics, if `stored_topics`."""
    manifest = view.manifest
    names = {name.rstrip("_"): name for name in reversed(manifest.columns)} | {"labels": "label"}
    names |= {_key(name): role for role in _ROLES for name in manifest.roles.get(role, ())}
    names |= {name: name for name in (*manifest.columns, *_ROLES)}
    if manifest.topics is not None and (stored_topics or "topic" not in names):
        names["topic"] = "topic"
    column = {_key(name): column for name, column in names.items()}.get(key := _key(typed))
    if column:
        return column
    if key in CODE_NAMES:
        if not manifest.codes:
            raise InputError("There are no codes yet; `graphwords codebook add` makes one.")
        return CODE
    if key == "topic":
        raise InputError("The documents have no topics yet; run `graphwords topics` first.")
    if key in map(_key, ("text", *manifest.roles.get("text", ()))):
        raise InputError(f"{typed!r} is part of the text, not a column to select by; use --where has=WORD.")
    raise UnknownColumnError(f"The documents have no column {typed!r}. {hint(typed, names, 'columns')}")


def find_code(view: View, typed: str) -> str:
    """The stored name of a code, whatever its case and spacing."""
    names = {code_key(code["name"]): code["name"] for code in view.manifest.codes}
    if code_key(typed) not in names:
        raise InputError(f"There is no code {typed!r}. {hint(typed, names.values(), 'codes')}")
    return names[code_key(typed)]


def code_key(name: str) -> str:
    return equality_key(name_key(name))


@per_view
def column_values(view: View, column: str) -> dict[Any, list[str]]:
    """The ids of the documents with each value, which is a whole number or its spelling.

    Dates are ISO 8601 text, and a list counts for each of its items.
    """
    if column == "label":
        return {row["label"]: row["ids"] for row in view.read("selection/labels") if row["ids"]}
    if column == CODE:
        return {row["code"]: row["ids"] for row in view.read("codes/members", names=None) if row["ids"]}
    (row,) = view.read("selection/column", column=column)
    ids: dict[Any, list[str]] = defaultdict(list)
    for value, names in zip(row["values"], row["ids"], strict=True):
        for item in items_of(value):
            ids[item] += names
    for role in roles_of(view, column):
        with_column = frozenset().union(*row["ids"])
        for value, names in column_values(view, role).items():
            ids[value] += [name for name in names if name not in with_column]
    return {value: names for value, names in ids.items() if names}


def items_of(value: Any) -> list[int | str]:
    """A stored value, or the distinct items of a list, each as a whole number or its spelling."""
    items = dict.fromkeys(value) if isinstance(value, list) else (value,)
    return [item if type(item) is int else spelled(item) for item in items]


def roles_of(view: View, column: str) -> list[str]:
    """A name can be a role's in one file and a plain column's in another. Each document answers with what it has."""
    roles = () if column in (*_ROLES, "topic") else _ROLES
    return [role for role in roles if column in map(_key, view.manifest.roles.get(role, ()))]


def value_key(column: str, text: str) -> str:
    """The same for the spellings that `=` takes as one value, and that --across puts in one group."""
    return text if column == "id" else equality_key(text)


def groups(view: View, across: str, ids: Iterable[str]) -> dict[str, frozenset[str]]:
    """Some documents by their values in a column, in the values' order; last, those that have none.

    Dates go by month, or by the period that is named in place of a column.
    """
    (column, group_names), chosen = grouping(view, across), frozenset(ids)
    values = column_values(view, column)
    holders: dict[str, list[str]] = defaultdict(list)
    for value, name in group_names(value for value in values if not chosen.isdisjoint(values[value])).items():
        holders[name] += values[value]
    found = {name: chosen.intersection(own) for name, own in holders.items()}
    if not found and chosen:
        raise InputError(f"None of these documents has a value for {across!r}; choose another column for --across.")
    if without := chosen.difference(*found.values()):
        found[NO_VALUE] = without.union(found.get(NO_VALUE, ()))
    return found


def grouping(view: View, across: str) -> tuple[str, Callable[[Iterable[Any]], dict[Any, str]]]:
    """The column that --across reads, and a function that gives some of its values, in order, their groups' names."""
    column_names = map(_key, (*view.manifest.columns, *view.manifest.roles.get("label", ())))
    every = _key(across) if _key(across) in set(PERIODS).difference(column_names) else None
    column, period = "date" if every else find_column(view, across), every or "month"
    shown = kept_topics(view.manifest).names if column == "topic" else {}

    def group_names(values: Iterable[Any]) -> dict[Any, str]:
        if column == "date":
            of_day = cache(lambda day: period_name(period_number(day, period), period))
            return {value: of_day(str(value)[:10]) for value in sorted(values, key=str)}
        names, spellings = {}, dict[str, str]()
        for value in sorted(values, key=_value_order):
            name = f'"{value}"' if value == NO_VALUE else shown.get(value, str(value))
            names[value] = spellings.setdefault(value_key(column, name), name)
        return names

    return column, group_names


def headings(across: str, values: Collection[str], taken: Collection[str]) -> dict[str, str]:
    """A cross-table's column for each value: the value itself, or `column=value` if one of them is taken."""
    if len(values) > MOST_VALUES:
        raise InputError(
            f"{across!r} has {len(values):,} values here, and a cross-table takes {MOST_VALUES}; add a --where."
        )
    prefix = f"{across}=" * any(value in taken for value in values)
    return {value: prefix + value for value in values}


def _value_order(value: int | str) -> tuple[Any, ...]:
    size = magnitude(str(value))
    return size is None, size, id_order(str(value))


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def period_number(moment: str, every: str) -> int:
    """The period of an ISO 8601 date or time."""
    day = date.fromisoformat(moment[:10])
    if every in _DAYS:
        return (day - date.min).days // _DAYS[every]
    return (12 * day.year + day.month - 1) // _MONTHS[every]


def period_name(number: int, every: str) -> str:
    """Such as 2026-03-09, for a day or for the week that starts on it, 2026-03, 2026-Q1 and 2026."""
    if every in _DAYS:
        return (date.min + timedelta(number * _DAYS[every])).isoformat()
    year, part = divmod(number, 12 // _MONTHS[every])
    return {"month": f"{year:04}-{part + 1:02}", "quarter": f"{year:04}-Q{part + 1}", "year": f"{year:04}"}[every]


def period_days(name: str, every: str) -> tuple[str, str]:
    """The first and the last day of a named period."""
    if every in _DAYS:
        first = date.fromisoformat(name)
        return name, date.fromordinal(min(first.toordinal() + _DAYS[every] - 1, date.max.toordinal())).isoformat()
    year, _, part = name.partition("-")
    last = int(part.lstrip("Q") or 1) * _MONTHS[every]
    return f"{year}-{last - _MONTHS[every] + 1:02}-01", f"{year}-{last:02}-{monthrange(int(year), last)[1]}"


def period_range(moments: Collection[str], every: str) -> range:
    """Every period from the earliest moment's to the latest's."""
    return range(period_number(min(moments), every), period_number(max(moments), every) + 1) if moments else range(0)

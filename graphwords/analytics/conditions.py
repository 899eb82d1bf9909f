"""The conditions of --where, --since and --until, and the documents that meet one."""

import operator
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from graphwords.analytics.columns import NO_VALUE, column_values, find_column, spelled
from graphwords.analytics.lookup import UnknownTermError, find_terms, holders
from graphwords.analytics.memo import per_view
from graphwords.analytics.view import View
from graphwords.analytics.wording import hint, note
from graphwords.errors import InputError

Where = str | Iterable[str] | None
Day = str | date | None
HAS = "has="  # no column can have this name in a condition

_CONDITION = re.compile(r"([^<>=]*[^<>=!\s])\s*(!=|<=|>=|=|<|>)\s*(.+)", re.DOTALL)
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_STORED_DATE = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]+)?")
_TYPED_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?)?")
_EARLIEST = "0001-01-01T00:00:00.000000"
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Condition(NamedTuple):
    column: str
    operator: str
    value: str
    typed: str


def parse(view: View, where: Where = None, since: Day = None, until: Day = None) -> tuple[Condition, ...]:
    """The conditions, with their columns' stored names."""
    if isinstance(where, Mapping) or not isinstance(where, Iterable | None):
        raise InputError(f"Conditions are strings such as 'product=router', not {where!r}.")
    conditions = [_parse(view, typed) for typed in ([where] if isinstance(where, str) else where or ())]
    for name, sign, day in (("since", ">=", since), ("until", "<=", until)):
        if day is not None:
            # pandas spells a day as its midnight, and `until` must take in all of it.
            text = day.isoformat().removesuffix("T00:00:00") if isinstance(day, date) else str(day).strip()
            if not _period(text):
                raise InputError(f"--{name} {text!r} is not a date. Write it as 2024-01-31, or 2024-01 for a month.")
            conditions.append(Condition("date", sign, text, f"{name} {text}"))
    return tuple(conditions)


@per_view
def all_ids(view: View) -> frozenset[str]:
    return frozenset(view.read("stored/all_ids")[0]["ids"])


def meeting(view: View, condition: Condition, strict: bool) -> frozenset[str]:
    """The documents that meet a condition. A value that none has is an error if `strict`, or after `!=`."""
    if condition.operator in _ORDERS:
        return _ordered(view, condition)
    is_whole = condition.column != HAS and condition.value in column_values(view, condition.column)
    found: set[str] = set()
    for value in [condition.value] if is_whole else [part.strip() for part in condition.value.split(",")]:
        if not value:
            raise InputError(f"The condition {condition.typed!r} has an empty value; remove the extra comma.")
        try:
            found |= _holding(view, value) if condition.column == HAS else _equal(view, condition, value)
        except (UnknownTermError, _UnknownValueError) as error:
            # After `!=`, a slip of the finger would select every document.
            if strict or condition.operator == "!=":
                raise
            note("%s", error)
    return all_ids(view) - found if condition.operator == "!=" else frozenset(found)


class _UnknownValueError(InputError):
    """No document has a value."""


def _parse(view: View, typed: Any) -> Condition:
    parts = _CONDITION.fullmatch(typed.strip()) if isinstance(typed, str) else None
    malformed = InputError(
        f"{typed!r} is not a condition. Write COLUMN=VALUE, or use != < <= > >= and quote it: 'score<=6'."
    )
    if not parts:
        raise malformed
    name, sign, value = parts.groups()
    if name.lower() != "has" or "has" in view.record.columns:
        column = find_column(view, name, own_topics=value[0].isdigit() or value == NO_VALUE)
        # Such as `score=>6`, unless the column really has that value.
        if value[0] in "<>=" and not (sign.endswith("=") and value in column_values(view, column)):
            raise malformed
        return Condition(column, sign, value, typed.strip())
    if sign in _ORDERS:
        raise InputError(f"The condition {typed!r} orders words; write has=WORD or has!=WORD.")
    return Condition(HAS, sign, value, typed.strip())


def _holding(view: View, words: str) -> frozenset[str]:
    return frozenset.intersection(*(holders(view, term.text) for term in find_terms(view, words)))


def _equal(view: View, condition: Condition, typed: str) -> frozenset[str]:
    values, number, period = column_values(view, condition.column), _number(typed), _period(typed)
    if typed == NO_VALUE and typed not in values:
        return all_ids(view).difference(*values.values())
    is_truth = values.keys() <= {"true", "false"}
    found = [values[value] for value in (typed.lower() if is_truth else typed, number) if value in values]
    if period and condition.column != "id":
        found += [ids for value, ids in values.items() if _moment(value, period) == period]
    if condition.column == "date" and not period:
        raise InputError(f"In {condition.typed!r}, {typed!r} is not a date. Write it as 2024-01-31.")
    if not found:
        known = hint(typed, map(spelled, values), "values")
        raise _UnknownValueError(f"No document has the {condition.column} {typed!r}. {known}")
    return frozenset().union(*found)


def _ordered(view: View, condition: Condition) -> frozenset[str]:
    number, period = _number(condition.value), _period(condition.value)
    if number is None and period is None:
        raise InputError(f"{condition.typed!r} needs a number such as 6.5, or a date such as 2024-01-31.")
    holds, compared = _ORDERS[condition.operator], []
    for value, ids in column_values(view, condition.column).items():
        if period and (moment := _moment(value, period)):
            compared.append(ids if holds(moment, period) else [])
        elif number is not None and (own := _number(value) if isinstance(value, str) else value) is not None:
            compared.append(ids if holds(own, number) else [])
    if not compared:
        kind = "date" if number is None or (period and condition.column == "date") else "number"
        way_out = "name the file's with `load --date`" if condition.column == kind else "use = or !="
        raise InputError(
            f"{condition.typed!r} needs a {kind} in the column {condition.column}, and no document has one; {way_out}."
        )
    return frozenset().union(*compared)


def _number(text: str) -> int | float | None:
    if not _NUMBER.fullmatch(text):
        return None
    with suppress(ValueError):
        return int(text)
    return float(text)


def _period(text: str) -> str | None:
    """A year, month, day or moment as the start of ISO 8601 text, in UTC."""
    if _TYPED_DATE.fullmatch(text):
        with suppress(ValueError, OverflowError):
            if len(text) <= len("2024-01-31"):
                return date.fromisoformat(text + _EARLIEST[len(text) : 10]).isoformat()[: len(text)]
            moment = datetime.fromisoformat(text)
            return (moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment).isoformat()
    return None


def _moment(value: Any, period: str) -> str | None:
    """A stored date, cut to the precision of a period, so that the two compare as text."""
    if isinstance(value, str) and _STORED_DATE.fullmatch(value):
        return (value + _EARLIEST[len(value) :])[: len(period)]
    return None

"""Days, weeks, months, quarters and years, numbered from the start of the calendar, which was a Monday."""

from collections.abc import Collection
from datetime import date, timedelta

_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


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


def period_range(moments: Collection[str], every: str) -> range:
    """Every period from the earliest moment's to the latest's."""
    return range(period_number(min(moments), every), period_number(max(moments), every) + 1) if moments else range(0)

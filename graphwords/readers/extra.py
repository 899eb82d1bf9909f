"""The columns without a role: names that overwrite none of ours, and types that lose nothing."""

import polars as pl

from graphwords.readers.cells import trimmed
from graphwords.readers.columns import name_key, quoted
from graphwords.readers.dates import DateError, parse_dates
from graphwords.readers.numbers import PLAIN_NUMBER, parse_numbers, with_plain_marks

RESERVED = frozenset({"id", "text", "terms", "split", "date", "topic", "fold", "label", "labels", "digest", "source"})
# What R, pandas, databases and Excel write for no value. Among words these are words.
_NO_VALUE = ["na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", "\\n", "#div/0!", "#value!", "#ref!", "#num!"]
_BOOLEAN = "(?i)^(true|false)$"
_LIKE_A_NUMBER = r"^[-+(]?\p{Sc}?\s?\d[\d.,．\s]*[%\p{Sc})]?$"
_LIKE_A_DATE = r"^(\d{4}[-/]\d\d?[-/]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[- ][A-Za-z]{3,9}[- ]\d)"


def stored_names(names: list[str]) -> dict[str, str]:
    """Each column's name in lower case, with `_` added until it is neither one of ours nor another's."""
    keys = {name: name_key(name) for name in names}
    taken = set(RESERVED) | set(keys.values())
    stored: dict[str, str] = {}
    for name, key in keys.items():
        if key in RESERVED or key in stored.values():
            while key in taken:
                key += "_"
            taken.add(key)
        stored[name] = key
    return stored


def with_decimal_points(column: pl.Series) -> pl.Series:
    """`12,5` as `12.5`, in a column of such numbers."""
    plain = with_plain_marks(without_missing(trimmed(column)), decimal=",", thousands=".")
    return column if plain is None else plain


def without_missing(column: pl.Series) -> pl.Series:
    if not column.str.contains(r"^\D.{0,6}$").any():
        return column
    return column.set(column.str.to_lowercase().is_in(_NO_VALUE).fill_null(False), None)


def typed(column: pl.Series, date_order: str | None) -> tuple[pl.Series, str | None]:
    """Cells as numbers, booleans or dates if all are; else as trimmed strings. With a note if that may surprise."""
    if column.dtype == pl.List:
        return column, None
    column = trimmed(column)
    values = without_missing(column)
    sample = values.drop_nulls().head(100)
    if sample.is_empty():
        return column, None
    if sample.str.contains(_BOOLEAN).all() and values.str.contains(_BOOLEAN).all():
        return values.str.to_lowercase() == "true", None
    if sample.str.contains(_LIKE_A_DATE).all() and values.str.contains(_LIKE_A_DATE).all():
        try:
            return parse_dates(values, date_order)[0], None
        except DateError as error:
            return column, f"is kept as text: {error}"
    if 2 * sample.str.contains(f"{PLAIN_NUMBER}|{_LIKE_A_NUMBER}").sum() <= len(sample):
        return column, None
    if (numbers := parse_numbers(values)) is not None:
        return numbers, _doubt(values) if numbers.dtype.is_float() else None
    others = values.filter(~values.str.contains(PLAIN_NUMBER))
    reason = f"{quoted(others[0])} is not a plain number" if len(others) else "as numbers, some values would change"
    return column, f"is kept as text: {reason}."


def _doubt(numbers: pl.Series) -> str | None:
    pointed = numbers.filter(numbers.str.contains(".", literal=True))
    if pointed.is_empty() or not pointed.str.contains(r"^-?[1-9][0-9]{0,2}\.[0-9]{3}$").all():
        return None
    return f"has {pointed[0]}, which is read as a decimal; if the point marks thousands, remove it."

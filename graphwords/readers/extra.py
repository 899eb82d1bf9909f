"""The columns without a role: names that overwrite none of ours, and types that lose nothing."""

import logging
from contextlib import suppress

import polars as pl

from graphwords.readers.cells import EXACT_INTEGERS, trimmed
from graphwords.readers.columns import name_key, quoted
from graphwords.readers.dates import DateError, parse_dates

RESERVED = frozenset({"id", "text", "terms", "split", "date", "topic", "fold", "label", "labels", "digest", "source"})
# What R, pandas, databases and Excel write for no value. Among words these are words.
_NO_VALUE = ["na", "n/a", "#n/a", "nan", "nat", "null", "none", "-", "\\n", "#div/0!", "#value!", "#ref!", "#num!"]
_NUMBER = r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?$"
_DATE_START = (
    r"^([0-9]{4}[-/][0-9]{1,2}[-/][0-9]|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}|[0-9]{1,2}[- ][A-Za-z]{3,9}[- ][0-9])"
)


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
    """`12,5` as `12.5`, in a column of such numbers. If every comma could mark thousands, it stays."""
    if column.dtype == pl.List:
        return column
    values = without_missing(trimmed(column))
    is_decimal = values.str.contains(r"^-?[0-9]+(,[0-9]+)?$").all()
    is_clear = values.str.contains(r",([0-9]{1,2}|[0-9]{4,})$").any()
    return values.str.replace(",", ".") if is_decimal and is_clear else column


def without_missing(column: pl.Series) -> pl.Series:
    return column.set(column.str.to_lowercase().is_in(_NO_VALUE).fill_null(False), None)


def typed(column: pl.Series, date_order: str | None) -> pl.Series:
    """Cells as whole numbers, numbers, booleans or dates if all of them are; otherwise as trimmed strings."""
    if column.dtype == pl.List:
        return column
    column = trimmed(column)
    start = without_missing(column.drop_nulls().head(100)).drop_nulls()
    if not start.str.contains(r"(?i)^[-0-9]|^(true|false)$").all():
        return column
    values = without_missing(column)
    if values.null_count() == len(values):
        return column
    is_number = values.str.contains(_NUMBER)
    if is_number.all():
        return column if (numbers := _numbers(values)) is None else numbers
    if values.str.contains("(?i)^(true|false)$").all():
        return values.str.to_lowercase() == "true"
    if values.str.contains(_DATE_START).all():
        with suppress(DateError):
            return parse_dates(values, date_order)[0]
    elif 2 * is_number.sum() >= is_number.count():
        message = "The column %r is kept as text, since %s is not a plain number."
        logging.getLogger("graphwords").info(message, column.name, quoted(values.filter(~is_number)[0]))
    return column


def _numbers(values: pl.Series) -> pl.Series | None:
    integers = values.cast(pl.Int64, strict=False)
    if integers.null_count() == values.null_count():
        return integers
    numbers = values.cast(pl.Float64)
    digits = values.str.replace_all(r"[eE].*|[-.]", "").str.strip_chars("0").str.len_bytes()
    if (numbers.abs() >= EXACT_INTEGERS).any() or (digits > 17).any() or ((numbers == 0) & (digits > 0)).any():
        return None
    is_fraction = numbers != numbers.floor()
    if not is_fraction.any():
        return numbers.cast(pl.Int64)
    # Versions 1.1 and 1.10 would become one.
    return numbers if numbers.filter(is_fraction).n_unique() == values.filter(is_fraction).n_unique() else None

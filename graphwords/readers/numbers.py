"""Numbers as people write them, read only where one reading is possible and it loses nothing."""

import polars as pl

from graphwords.readers.cells import EXACT_INTEGERS

PLAIN_NUMBER = r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?$"
_SPACES = " \u00a0\u202f"


def parse_numbers(values: pl.Series) -> pl.Series | None:
    """Trimmed cells as integers if all are whole, else as floats. None if any is no number or would change."""
    integers = values.cast(pl.Int64, strict=False)
    if integers.null_count() == values.null_count() and (integers.cast(pl.String) == values).all():
        return integers
    spellings = values.drop_nulls().unique()
    if not spellings.str.contains(PLAIN_NUMBER).all():
        plain = with_plain_marks(values, decimal=".", thousands=",")
        return None if plain is None or not plain.str.contains(PLAIN_NUMBER).all() else parse_numbers(plain)
    numbers = spellings.cast(pl.Float64)
    digits = spellings.str.replace_all(r"[eE].*|[-.]", "").str.strip_chars("0").str.len_bytes()
    if ((numbers.abs() >= EXACT_INTEGERS) | (digits > 17) | ((numbers == 0) & (digits > 0))).any():
        return None
    fractions = numbers.filter(numbers != numbers.floor())
    if fractions.n_unique() < len(fractions):
        return None  # versions 1.1 and 1.10 would become one
    return values.cast(pl.Float64) if len(fractions) else values.cast(pl.Float64).cast(pl.Int64)


def with_plain_marks(values: pl.Series, decimal: str, thousands: str) -> pl.Series | None:
    """`1.234,5` as `1234.5`, if all are written with these marks and one at least cannot be read with the others."""
    if not _fit(values, decimal, thousands) or _fit(values, thousands, decimal):
        return None
    return values.str.replace_all(f"[{thousands}{_SPACES}]", "").str.replace(decimal, ".", literal=True)


def _fit(values: pl.Series, decimal: str, thousands: str) -> bool:
    whole = f"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}([{thousands}{_SPACES}][0-9]{{3}})+"
    return values.str.contains(f"^-?({whole})([{decimal}][0-9]+)?$").all()

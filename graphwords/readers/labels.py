"""A column of labels as lists of names."""

import ast
import re
import unicodedata
from contextlib import suppress

import polars as pl

# A list as pandas and JSON write one into a CSV cell.
_WRITTEN_LIST = re.compile(r"""\[\s*(('[^'\\]*'|"[^"\\]*")\s*(,\s*|(?=\])))*\]""")


def parse_labels(column: pl.Series, separator: str | None) -> pl.Series:
    """Each row's labels in their order: split, trimmed, with accents composed, and each of them once."""
    if column.dtype == pl.List or column.is_empty():
        return pl.Series([_names(cells or [], separator) for cells in column.to_list()], dtype=pl.List(pl.String))
    column = column.fill_null("")
    cells = column.unique()
    names = pl.Series([_names([cell], separator) for cell in cells], dtype=pl.List(pl.String))
    return names.gather(column.replace_strict(cells, range(len(cells)), return_dtype=pl.UInt32))


def _names(cells: list[str], separator: str | None) -> list[str]:
    if len(cells) == 1 and _WRITTEN_LIST.fullmatch(cells[0].strip()):
        with suppress(SyntaxError, ValueError):
            cells = ast.literal_eval(cells[0].strip())
    parts = (part for cell in cells for part in (cell.split(separator) if separator else [cell]))
    return list(dict.fromkeys(unicodedata.normalize("NFC", part.strip()) for part in parts if part.strip()))

"""The fast way through a large CSV file that keeps to RFC 4180.

polars passes over stray quotes and short rows without a word, so its result is taken only when the bytes have none.
"""

import codecs
import mmap
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from graphwords.readers.cells import blank_positions

_QUOTE, _CR, _LF = b'"\r\n'
_BLOCK = 1 << 18  # compared at a time, so that the result stays in the processor's cache
Bytes = NDArray[np.uint8]
Positions = NDArray[np.intp]


def read_strict_csv(path: Path, heading: str, separator: str, names: list[str]) -> pl.DataFrame | None:
    """The rows below `heading`, blank ones included; None if the file needs the careful reader."""
    if not separator.isascii() or heading.count("\r") != heading.count("\r\n"):
        return None
    with path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        start = len(heading.encode()) + len(codecs.BOM_UTF8) * (mapped[:3] == codecs.BOM_UTF8)
        data = np.frombuffer(mapped, np.uint8)[start:]
        if mapped[start : start + 3] in (b"", codecs.BOM_UTF8):
            return None
        quotes = _find(data, _QUOTE)
        if not _quotes_enclose_cells(data, quotes, ord(separator)):
            return None
        returns = _unquoted(data[: mapped.rfind(b"\r") + 1], quotes, _CR)
        if (data.take(returns + 1, mode="clip") != _LF).any():
            return None
        try:
            cells = pl.read_csv(
                file,
                has_header=False,
                skip_lines=heading.count("\n"),
                separator=separator,
                schema=dict.fromkeys(names, pl.String),
            )
        except pl.exceptions.PolarsError:
            return None
    if separator == "\t" and any((c.str.contains("\t") & c.str.contains("[\r\n]")).any() for c in cells.iter_columns()):
        return None  # perhaps rows of a TSV file that quotes nothing
    # polars refuses a long row unless only its last separator is too many, and ends a short row with nulls.
    suspect = cells[names[-1]].has_nulls() or data[-1] == ord(separator)
    return None if suspect and not _rows_are_full(data, quotes, ord(separator), cells) else cells.fill_null("")


def _find(data: Bytes, byte: int) -> Positions:
    starts = range(0, len(data) + 1, _BLOCK)
    return np.concatenate([np.flatnonzero(data[start : start + _BLOCK] == byte) + start for start in starts])


def _unquoted(data: Bytes, quotes: Positions, byte: int) -> Positions:
    found = _find(data, byte)
    return found[np.searchsorted(quotes, found) % 2 == 0]


def _quotes_enclose_cells(data: Bytes, quotes: Positions, separator: int) -> bool:
    """Whether each quote opens a cell, closes one, or is half of a doubled quote."""
    is_boundary = np.zeros(256, bool)
    is_boundary[[separator, _QUOTE, _CR, _LF]] = True
    before, after = data.take(quotes[::2] - 1, mode="clip"), data.take(quotes[1::2] + 1, mode="clip")
    return len(before) == len(after) and bool(is_boundary[before].all() and is_boundary[after].all())


def _rows_are_full(data: Bytes, quotes: Positions, separator: int, cells: pl.DataFrame) -> bool:
    ends = _unquoted(data, quotes, _LF)
    if data[-1] != _LF:
        ends = np.append(ends, len(data))
    if len(ends) != cells.height:
        return False
    is_full = np.diff(np.searchsorted(_unquoted(data, quotes, separator), ends), prepend=0) == cells.width - 1
    is_full[blank_positions(cells).to_numpy()] = True
    return bool(is_full.all())

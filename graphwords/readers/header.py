"""Finding the header of a table, which may stand below a title or the details of an export."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from graphwords.readers import limits
from graphwords.readers.columns import count_known, distinct_names
from graphwords.readers.options import ReadOptions

HEAD_ROWS = 100
Grid = Sequence[Sequence[str]]


class Header(NamedTuple):
    position: int
    known: int  # how many of its names are ones that we look for
    width: int


def find_header(head: Grid, options: ReadOptions) -> Header | None:
    """The row that names the text column, else the first of the usual width. None if all rows are blank."""
    extents = [_extent(row) for row in head]
    filled = [position for position, extent in enumerate(extents) if extent]
    if not filled:
        return None

    def can_be_header(position: int) -> bool:
        # Otherwise a row of data that holds the word "text" would be taken, and the rows above it lost.
        above = [extents[other] for other in filled if other < position]
        below = [len(head[other]) == len(head[position]) for other in filled if other > position]
        set_apart = not above or max(above) < extents[position] or not extents[position - 1]
        asked_for = bool(options.text) and len(above) <= 2  # a survey's question, below a row of codes
        return (set_apart or asked_for) and (not above or 2 * sum(below) >= len(below))

    known = {position: count for position in filled if (count := count_known(head[position], options))}
    if named := [position for position in known if can_be_header(position)]:
        position = max(named, key=known.__getitem__)
        return Header(position, known[position], len(head[position]))
    width, rows = Counter(len(head[position]) for position in filled).most_common(1)[0]
    usual = [position for position in filled if len(head[position]) == width]
    if extents[filled[0]] == 1 and rows >= max(2, 0.7 * len(filled)):
        wide = [position for position in usual if extents[position] > 1]
        if len(wide) >= max(2, len(usual) / 2):
            return Header(wide[0], 0, width)
    return Header(filled[0], 0, len(head[filled[0]]))


def column_names(source: str, head: Grid, header: Header) -> tuple[list[str], frozenset[str]]:
    """The columns' names, and those of them that stand for a blank header cell."""
    cells = list(head[header.position])
    below = [row for row in head[header.position + 1 :] if _extent(row)]
    if below and all(len(row) == len(cells) + 1 and not row[-1].strip() for row in below):
        cells.append("")  # the export ends each row with a separator, but not the header
    limits.check_columns(source, len(cells))
    if any(map(_extent, head[: header.position])):
        message = "%s: the column names are in row %d; what is above them is left out."
        logging.getLogger("graphwords").info(message, source, header.position + 1)
    names = distinct_names(cells)
    return names, frozenset(name for name, cell in zip(names, cells, strict=True) if not cell.strip())


def _extent(row: Sequence[str]) -> int:
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)

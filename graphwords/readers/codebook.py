"""A codebook as a table: a row for each rule, with its code's name and a condition in each further cell."""

import io
import re
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

from graphwords.cells import unguarded, write_csv
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.readers.formats import read_rows, source_name
from graphwords.readers.options import ReadOptions

_CONDITIONS = re.compile(r"(where|and)[\s_.\d]*")
_DATES = {"since": "date>=", "until": "date<="}


class Rule(NamedTuple):
    place: str
    code: str
    conditions: list[str]


def read_codebook(source: Any, encoding: str | None = None, separator: str | None = None) -> list[Rule]:
    name, rules = source_name(source), []
    for batch in read_rows(source, ReadOptions(text="code", encoding=encoding, separator=separator), None):
        keys = {column: column.strip().casefold() for column in batch.cells.columns}
        names = [column for column, key in keys.items() if key == "code"]
        starts = {
            column: _DATES.get(key, "") for column, key in keys.items() if key in _DATES or _CONDITIONS.fullmatch(key)
        }
        if not names or not starts:
            raise InputError(f"{name} needs the columns code and where; `graphwords codebook export` shows the form.")
        if batch.skipped:
            raise InputError("{}, row {}, {}; correct that row.".format(name, *batch.skipped[0]))
        for number, row in zip(batch.numbers, batch.cells.iter_rows(named=True), strict=True):
            place, cells = (
                f"{name}, row {number}",
                {column: unguarded("" if cell is None else str(cell).strip()) for column, cell in row.items()},
            )
            code, conditions = (
                cells[names[0]],
                [start + cells[column] for column, start in starts.items() if cells[column]],
            )
            for column in (column for column, cell in cells.items() if cell and column not in (names[0], *starts)):
                # Passing over a condition would widen its code.
                if re.match(r"\w+\s*!?[=<>]", cells[column]):
                    raise InputError(f"{place}: {cells[column]!r} is a condition, so head its column `where 2`.")
            for day in (cells[column] for column, start in starts.items() if start and cells[column]):
                if not re.match(r"\d{4}(-|$)", day):  # a spreadsheet may have made it a count of days
                    raise InputError(f"{place}: {day!r} is not a date as a codebook has them. Write it as 2024-01-31.")
            if code and conditions:
                rules.append(Rule(place, code, conditions))
            elif code or conditions:
                raise InputError(f"{place} needs both a code and a condition, such as refunds and has=refund.")
        others = [column for column in keys if column not in (names[0], *starts, *batch.unnamed)]
        if others and len(batch.numbers):
            note("Not imported from %s: the column %s.", name, ", ".join(map(repr, others)))
    if not rules:
        raise InputError(f"{name} holds no code; `graphwords codebook export` shows the form.")
    return rules


def write_codebook(file: BinaryIO, rules: Sequence[Sequence[str]]) -> None:
    """Each rule is a code's name and its conditions."""
    width, text = max(map(len, rules)), io.StringIO()
    rows = ([*rule, *[""] * (width - len(rule))] for rule in rules)
    write_csv(text, ["code", "where", *(f"where {number}" for number in range(2, width))], rows)
    # Without the mark, Excel reads other letters in the machine's code page.
    file.write(text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig"))

"""The tagged text of Web of Science: a field starts with its two-letter tag, and `ER` ends a record."""

import re
from collections.abc import Iterator

import polars as pl

from graphwords.errors import InputError
from graphwords.readers.cells import to_column
from graphwords.readers.plain_text import TextFile, batched
from graphwords.readers.table import RawRows

_START = re.compile(r"\s*(FN .*\s+VR \d|PT [A-Z]\s*[\r\n](AU|TI|AF|BA|CA) )")
_FIELD = re.compile(r"([A-Z][A-Z0-9])(?:\s(.*))?")
_ITEM_A_LINE = frozenset({"AU", "AF", "BA", "BF", "BE", "CA", "GP", "C1", "CR"})


def is_web_of_science(file: TextFile) -> bool:
    return bool(_START.match("".join(file.head[:10])))


def read_web_of_science(file: TextFile, batch_rows: int) -> Iterator[RawRows]:
    """The columns of the tab-delimited export. A record's number is its first line."""
    for batch in batched(_records(file), batch_rows):
        numbers, records = zip(*batch, strict=True)
        tags = dict.fromkeys(["PT", "TI", "AB", *(tag for record in records for tag in record)])
        columns = [to_column(tag, [_joined(tag, record.get(tag, [])) for record in records]) for tag in tags]
        yield RawRows(pl.DataFrame(columns), pl.Series(numbers))


def _joined(tag: str, lines: list[str]) -> str:
    return ("; " if tag in _ITEM_A_LINE else " ").join(lines)


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, list[str]]]]:
    record: dict[str, list[str]] = {}
    start, lines = 0, list[str]()
    for number, written in enumerate(file, 1):
        line = written.removeprefix("\ufeff").rstrip()  # exports that were joined end to end keep their marks
        field = _FIELD.fullmatch(line)
        if line == "ER":
            if record:
                yield start, record
            record = {}
        elif field and (record or field[1] not in ("FN", "VR", "EF")):
            if field[1] == "PT" and "PT" in record:
                break
            start = start if record else number
            lines = record.setdefault(field[1], [])
            lines.append((field[2] or "").strip())
        elif line and record:
            lines.append(line.strip())
    if record:
        raise InputError(f"{file.name}: the record at line {start} is cut off before its ER line; export it again.")

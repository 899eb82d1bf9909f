"""How large and how deep an input may be. docs/input.md lists these."""

from graphwords.errors import InputError

FILE_BYTES = 4_000_000_000
LINE_CHARACTERS = 250_000_000
CELL_CHARACTERS = 50_000_000
KEY_CHARACTERS = 1_000  # ids and labels are index keys in Neo4j, which holds 8 kB at most
COLUMNS = 5_000
NESTING = 50
SHEET_CELLS = 100_000_000  # calamine's own limit


def check_size(source: str, size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(f"{source} holds more than the limit of {FILE_BYTES:,} bytes; split it into several files.")


def check_columns(source: str, columns: int) -> None:
    if columns > COLUMNS:
        raise InputError(f"{source} has more than the limit of {COLUMNS:,} columns; remove those you do not need.")

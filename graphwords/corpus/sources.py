"""Reading files for any method that takes them, and saying what was left out."""

import logging
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from graphwords.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from graphwords.readers import DocumentTable

_ROWS_NAMED = 10
_log = logging.getLogger("graphwords")


def take(options: dict[str, Any], kind: type) -> dict[str, Any]:
    """Remove from `options` those that are a dataclass's fields, and give the ones that have a value."""
    taken = {field.name: options.pop(field.name, None) for field in fields(kind)}
    return {name: value for name, value in taken.items() if value is not None}


def read(sources: Any, options: dict[str, Any]) -> "DocumentTable":
    """Read with the column options, which are taken out of `options`. Web pages turn on the option `html`."""
    from graphwords.readers import ReadOptions, read_documents

    table = read_documents(sources, ReadOptions(**take(options, ReadOptions)))
    report_skipped(table)
    if not table.documents.height:
        raise InputError("The input holds no documents, so nothing was done.")
    if table.html and options.get("html") is None:
        options["html"] = True
    return table


def row_ids(documents: "pl.DataFrame", first: int = 1) -> list[str]:
    """The documents' ids, or if they have none their numbers."""
    return [own or str(number) for number, own in enumerate(documents["id"].to_list(), first)]


def default_scheme(has_test_split: bool) -> dict[str, Any]:
    """LW sees the labels, so with no test split it would leak them into every row."""
    return {"scheme": "tw-icw-lw" if has_test_split else "tw-icw"}


def report_skipped(table: "DocumentTable") -> None:
    for (source, reason), skipped in table.skipped.group_by("source", "reason", maintain_order=True):
        rows = skipped["row"].to_list()
        more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
        named = ", ".join(map(str, rows[:_ROWS_NAMED]))
        _log.info("Skipped %s %s%s of %s: %s", "rows" if len(rows) > 1 else "row", named, more, source, reason)


def report_preview(table: "DocumentTable") -> None:
    """Say which columns were chosen, and how the first rows read."""
    for role, columns in table.columns.items():
        _log.info("%-6s %s", f"{role}:", ", ".join(columns))
    if table.extra.width:
        _log.info("other: %s", ", ".join(table.extra.columns))
    for row in table.documents.head(3).iter_rows(named=True):
        cells = [f"{name} {row[name]}" for name in ("row", "id", "date", "split") if row[name] is not None]
        cells += [f"label {label}" for label in row["labels"] or ()]
        _log.info("%s: %.100s", ", ".join(cells), " ".join(row["text"].split()))

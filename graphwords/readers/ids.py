"""Whether a column that nobody named holds ids, how they are spelled, and what stands in for one that is missing."""

from collections import Counter
from collections.abc import Callable, Container
from dataclasses import replace
from hashlib import blake2b

import polars as pl

from graphwords.readers.cells import trimmed
from graphwords.readers.table import DocumentTable

ROUNDED = r"^[0-9](\.[0-9]+)?[eE]\+[0-9]{2}$"
FLOATED = r"^-?(0|[1-9][0-9]*)\.0$"  # a whole number that has been through a column of floats


def why_no_ids(cells: pl.Series, is_called_id: bool) -> str | None:
    """A column `id` is believed despite a gap or a repeat, but not with both, half empty or holding phrases."""
    filled = cells.drop_nulls()
    has_repeats = filled.n_unique() < len(filled)
    if has_repeats and cells.has_nulls():
        return "blank cells and repeats"
    flaw = "blank cells" if cells.has_nulls() else "repeats" if has_repeats else None
    if flaw and is_called_id and 2 * len(filled) > len(cells):
        return flaw if 2 * filled.str.contains(r";|\pL \pL").sum() > len(filled) else None
    return flaw


def with_stored_ids(table: DocumentTable, stored_among: Callable[[list[str]], Container[str]]) -> DocumentTable:
    """An id written `101.0` names the document that is stored so, or else a stored `101` that no other row names."""
    if "id" not in table.columns:
        return table
    written = trimmed(table.original[table.columns["id"][0]])
    places = written.str.contains(FLOATED).arg_true()
    if not (names := written.gather(places).to_list()):
        return table
    stored, others = stored_among([*names, *(name[:-2] for name in names)]), set(written)
    ids = table.documents["id"]
    chosen = [
        name if name in stored else name[:-2] if name[:-2] in stored and name[:-2] not in others else read
        for name, read in zip(names, ids.gather(places), strict=True)
    ]
    return replace(table, documents=table.documents.with_columns(ids.clone().scatter(places, chosen)))


class StandIns:
    """Ids made from the cells of rows, so that such a row is known when it is loaded again."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def of(self, cells: pl.DataFrame) -> list[str]:
        ids = []
        for row in cells.iter_rows(named=True):
            content = repr(sorted((name.lower(), cell) for name, cell in row.items() if cell))
            name = f"no-id-{blake2b(content.encode(), digest_size=6).hexdigest()}"
            self._seen[name] += 1
            ids.append(name if self._seen[name] == 1 else f"{name}-{self._seen[name]}")
        return ids

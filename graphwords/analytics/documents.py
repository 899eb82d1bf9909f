"""The documents of a selection."""

import pandas as pd

from graphwords.analytics.rankings import check_positive
from graphwords.analytics.selection import Selection, held_out, selected_ids
from graphwords.analytics.wording import counted
from graphwords.notes import note
from graphwords.settings import COLUMN_BREAK

_DOCUMENTS_A_READ = 2_000
_OWN_COLUMNS = ("date", "split", "fold", "topic")
_DTYPES = {bool: "boolean", int: "Int64", float: "Float64", str: "string"}


def documents(selection: Selection, *, limit: int | None = None) -> pd.DataFrame:
    """The selected documents in the order of their ids, test documents too, with labels, codes and other columns."""
    view = selection.view
    check_positive(limit=limit)
    found = selected_ids(selection, to_delete=False)
    ids, columns = found[:limit], [*_OWN_COLUMNS, *view.manifest.columns]
    note("%s%s.", counted(len(found)), f"; these are the first {len(ids):,}" * (len(ids) < len(found)))
    if not selection.with_test and (tests := len(held_out(view).intersection(found))):
        message = "Of these, %s in the test split. Topics, codes and terms count the other %s: add --where split!=test."
        note(message, f"{tests:,} {'is' if tests == 1 else 'are'}", f"{len(found) - tests:,}")
    rows = [
        (row["id"], row["labels"], row["codes"], *row["values"], row["text"].replace(COLUMN_BREAK, "\n"))
        for start in range(0, len(ids), _DOCUMENTS_A_READ)
        for row in view.read("groups/documents", ids=ids[start : start + _DOCUMENTS_A_READ], columns=columns)
    ]
    codes = "codes"
    while codes in columns:
        codes += "_"
    table = pd.DataFrame(rows, columns=["id", "labels", codes, *columns, "text"], dtype=object)
    unused = [name for name in _OWN_COLUMNS if table[name].isna().all()] + ["labels"] * (not any(table["labels"]))
    table = table.drop(columns=unused + [codes] * (not view.manifest.codes))
    # Only a column of one type is converted: pandas would turn 2.0 into 2, and a 2 beside 1.5 into 2.0.
    kinds = {name: frozenset(map(type, table[name].dropna())) for name in table}
    return table.astype({name: _DTYPES[kind] for name, used in kinds.items() for kind in _DTYPES if used == {kind}})

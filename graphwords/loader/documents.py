"""Documents on their way into the store, and out of it."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from graphwords.db import Database
from graphwords.db.order import in_order
from graphwords.db.state import Record
from graphwords.errors import InputError
from graphwords.queries import cypher

if TYPE_CHECKING:
    import polars as pl

LONGEST_NAME = 1000  # of an id or label: Neo4j indexes them, and refuses a key over about 8 kB
OPTIONAL_PROPERTIES = ("split", "date", "fold")
_READ_AT_ONCE = 2000


class Document(NamedTuple):
    """`others` has the split, date, fold and the file's other columns, where they have a value."""

    id: str
    text: str
    labels: list[str]
    others: dict[str, Any]
    digest: str  # of the text, then of everything but the id

    @property
    def is_training(self) -> bool:
        return self.others.get("split") != "test"


def documents_of(table: "pl.DataFrame", extra: "pl.DataFrame") -> list[Document]:
    """The documents of a reader's tables. One that has no id yet gets an empty one."""
    others = table.select(OPTIONAL_PROPERTIES).hstack(extra.get_columns()).iter_rows(named=True)
    documents = []
    for (source, row, name, text, labels), cells in zip(
        table.select("source", "row", "id", "text", "labels").iter_rows(), others, strict=True
    ):
        labels = sorted(set(labels or ()))
        if max(map(len, [name or "", *labels])) > LONGEST_NAME:
            raise InputError(
                f"{source}, row {row}: an id or label has over {LONGEST_NAME:,} characters, which is the limit. "
                "Check --id and --label."
            )
        present = {key: value for key, value in cells.items() if value is not None}
        content = repr((labels, sorted((key, _spelled(value)) for key, value in present.items())))
        documents.append(Document(name or "", text, labels, present, digest(text) + digest(content)))
    return documents


def digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=10).hexdigest()


def stored_ids(database: Database) -> list[str]:
    return in_order(database.read(cypher("stored/all_ids"))[0]["ids"])


def stored_documents(database: Database, record: Record, ids: Sequence[str]) -> list[Document]:
    """The documents with these ids, in that order, without what users added to their nodes."""
    found, keys = {}, (*OPTIONAL_PROPERTIES, *record.columns)
    for start in range(0, len(ids), _READ_AT_ONCE):
        for row in database.read(cypher("stored/documents"), ids=list(ids[start : start + _READ_AT_ONCE])):
            node = row["properties"]
            others = {key: node[key] for key in keys if key in node}
            found[node["id"]] = Document(node["id"], node["text"], sorted(row["labels"]), others, node["digest"])
    return [found[name] for name in ids]


def _spelled(value: Any) -> str:
    # Whether a column reads as whole numbers, fractions or text depends on the rest of its file.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

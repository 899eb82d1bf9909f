"""Which rows of a load are new, changed or stored already."""

from collections.abc import Sequence
from itertools import groupby

from graphwords.db import Database
from graphwords.db.columns import BATCH_ROWS
from graphwords.db.state import Record
from graphwords.errors import InputError
from graphwords.loader.documents import Document, digest
from graphwords.queries import cypher

_DISTINCTIVE_CHARACTERS = 60  # two people seldom write the same text of this length
_SAMPLE = 2000


def give_ids(
    documents: list[Document], sources: Sequence[str], record: Record, stored: Database | None
) -> list[Document]:
    """Number the rows that have no id, and note it in the record. A file seen before gets its old numbers.

    With `stored`, a file that is new but mostly in that database is refused.
    """
    numbers = [int(name) for name, *_ in documents if name.isdecimal() and len(name) < 19]
    record.next_id = max(record.next_id, max(numbers, default=0) + 1)
    named: dict[str, Document] = {}
    for source, rows in groupby(zip(sources, documents, strict=True), key=lambda row: row[0]):
        own = [document for _, document in rows]
        if not own[0].id:
            key = digest("".join(document.digest for document in own))
            if key not in record.sources:
                if stored:
                    _refuse_repeats(stored, source, own)
                record.sources[key] = record.next_id
                record.next_id += len(own)
            own = [document._replace(id=str(number)) for number, document in enumerate(own, record.sources[key])]
        named.update((document.id, document) for document in own)
    return list(named.values())


def stored_under(database: Database, ids: Sequence[str]) -> dict[str, tuple[str, int]]:
    """The digest and the number of distinct terms of each of these ids that is stored."""
    return {
        row["id"]: (row["digest"], row["terms"])
        for start in range(0, len(ids), BATCH_ROWS)
        for row in database.read(cypher("stored/digests"), ids=list(ids[start : start + BATCH_ROWS]))
    }


def _refuse_repeats(database: Database, source: str, documents: list[Document]) -> None:
    sample = [document for document in documents[:: len(documents) // _SAMPLE + 1] if document.text.strip()]
    # A long text is known by itself; a short answer only with the rest of its row.
    starts = [digest(own.text) if len(own.text) >= _DISTINCTIVE_CHARACTERS else own.digest for own in sample]
    found = database.read(cypher("stored/matches"), starts=starts)[0]["found"]
    if 2 * found > len(sample):
        raise InputError(
            f"{found / len(sample):.0%} of the rows of {source} are stored already, and they have no ids. Use "
            "--append to add them all as new documents, --replace to replace the whole corpus, or --id."
        )

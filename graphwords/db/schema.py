"""The constraints and indexes of a corpus."""

from graphwords.db.database import Database
from graphwords.queries import cypher

_PREFIX = "graphwords_"
_PARTS = ("document_id", "document_digest", "label_name", "term_text", "label_term", "moved_key")


def create_schema(database: Database) -> None:
    """Make what is missing, in one transaction so that the indexes are filled in one scan."""
    present = _statements(database)
    if missing := [part for part in _PARTS if _PREFIX + part not in present]:
        with database.transaction() as transaction:
            for part in missing:
                transaction.run(cypher(f"schema/{part}"))
    database.write(cypher("schema/await"))


def drop_schema(database: Database) -> None:
    for part in _PARTS:
        kind = "constraint" if "CONSTRAINT" in cypher(f"schema/{part}") else "index"
        database.write(cypher(f"schema/drop_{kind}"), name=_PREFIX + part)


def users_schema(database: Database) -> dict[str, str]:
    """The statement that makes each of the user's own constraints and indexes, by name."""
    return {name: statement for name, statement in _statements(database).items() if not name.startswith(_PREFIX)}


def _statements(database: Database) -> dict[str, str]:
    rows = database.read(cypher("schema/constraints")) + database.read(cypher("schema/indexes"))
    return {row["name"]: row["statement"] for row in rows}

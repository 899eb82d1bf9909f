"""The constraints and indexes of a corpus."""

from graphwords.db.database import Database
from graphwords.queries import cypher

_PREFIX = "graphwords_"
_CONSTRAINTS = ("document_id", "label_name", "term_text", "label_term")
_INDEXES = ("document_digest", "moved_key")
_LISTS = ("schema/constraints", "schema/indexes")


def create_schema(database: Database) -> None:
    """Make what is missing, in one transaction, and wait until it can be used."""
    constraints, indexes = ({row["name"] for row in database.read(cypher(query))} for query in _LISTS)
    for part in _CONSTRAINTS:
        # A server killed while it makes a constraint leaves the index behind it, which never finishes filling.
        if _PREFIX + part in indexes:
            database.write(cypher("schema/drop_index"), name=_PREFIX + part)
    missing = [part for part in _CONSTRAINTS if _PREFIX + part not in constraints]
    missing += [part for part in _INDEXES if _PREFIX + part not in indexes]
    if missing:
        with database.transaction() as transaction:
            for part in missing:
                transaction.run(cypher(f"schema/{part}"))
    database.write(cypher("schema/await"), names=[_PREFIX + part for part in _CONSTRAINTS + _INDEXES])


def drop_schema(database: Database) -> None:
    for kind, parts in (("constraint", _CONSTRAINTS), ("index", _CONSTRAINTS + _INDEXES)):
        for part in parts:
            database.write(cypher(f"schema/drop_{kind}"), name=_PREFIX + part)


def users_schema(database: Database) -> dict[str, str]:
    """The statement that makes each of the user's own constraints and indexes, by name."""
    rows = (row for query in _LISTS for row in database.read(cypher(query)))
    return {row["name"]: row["statement"] for row in rows if not row["name"].startswith(_PREFIX)}

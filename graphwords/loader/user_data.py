"""What users added to the database themselves, carried across a write that makes the corpus anew."""

from collections.abc import Collection, Iterable
from typing import Any

from graphwords.db import Database
from graphwords.db.database import Records
from graphwords.db.manifest import Manifest, Run, State
from graphwords.db.schema import users_schema
from graphwords.errors import DatabaseError
from graphwords.loader import carried_vectors
from graphwords.loader.documents import OPTIONAL_PROPERTIES
from graphwords.loader.staging import unpack
from graphwords.loader.tables import CorpusTables
from graphwords.notes import note
from graphwords.queries import cypher
from graphwords.settings import Settings
from graphwords.text import Tokenizer
from graphwords.topics.record import kept_topics

MOST_USER_ITEMS = 1_000_000
Contents = list[tuple[str, Iterable[Any]]]

_NOWHERE = [None, None, None]  # the address of what is gone, whose words must not reach a purged store
_TRAVELLING = {"GraphwordsTopic", "GraphwordsCode"}  # our nodes that are carried as the user's are
_SCORES = [*Settings(directed=True, edge_weight="count").properties("degree"), "pagerank", "closeness"]
_TERM_KEYS = ["text", "count", *_SCORES]
_RELATIONSHIP_KEYS = {
    "CO_OCCURS": ["count", "documents", "weight"],
    "ASSOCIATED": ["score", "documents"],
    "SIMILAR": ["score", "graphwords"],
    **{kind: list[str]() for kind in ("CONTAINS", "OF", "HAS_LABEL")},
}


def gather(
    database: Database, old: Manifest | None, tables: CorpusTables, new_store: bool, gone: Collection[str] = ()
) -> Contents:
    """All that is attached to the old corpus, as contents for batches; for a `new_store`, all the rest as well.

    The ids in `gone` pass to other texts, so what is on their documents finds no place and is counted as lost.
    """
    if database.is_blank:
        return []
    settle(database)  # after a write that was undone
    keys = _node_keys(old)
    # A user's own nodes have no key but Neo4j's ids, which hold for one transaction.
    with database.transaction() as transaction:
        run = transaction.run
        users_nodes = _limited(database, run, "user_data/own_nodes") if new_store else []
        nodes = users_nodes + _limited(database, run, "user_data/on_nodes", keys=keys)
        tokens = run(cypher("user_data/tokens"))[0]
        unknown_keys = set(tokens["keys"]).difference(*keys.values(), *_RELATIONSHIP_KEYS.values())
        relationships = _limited(
            database, run, "user_data/own_relationships", nodes=[row["node"] for row in users_nodes]
        )
        # Reading every relationship is slow, and needless in a store that shows no sign of a user's hand.
        has_own = tokens["own_edges"] or any(_TRAVELLING.isdisjoint(row["labels"]) for row in users_nodes)
        if has_own or unknown_keys or set(tokens["types"]) - {*_RELATIONSHIP_KEYS, "HAS_CODE"} or not new_store:
            deep = bool(unknown_keys)
            relationships += _limited(database, run, "user_data/relationships", keys=_RELATIONSHIP_KEYS, deep=deep)
        ends = (row[end] for row in nodes + relationships for end in ("node", "source", "target") if end in row)
        address = _addresses(run, list(dict.fromkeys(ends)), tables, set(gone))
        if old and not new_store:
            # The Corpus node stays where it is, and so do its relationships to the user's nodes.
            staying = {node for node, (kind, *_) in address.items() if kind in ("Corpus", "moved")}
            relationships = [row for row in relationships if not {row["source"], row["target"]} <= staying]
            marks = [[node, key] for node, (kind, key, _) in address.items() if kind == "moved"]
            run(cypher("user_data/mark"), rows=marks)
            old.save(run, State.STAGING)  # the marks are part of the write
    for row in nodes + relationships:
        row.update({end: address[row[end]] for end in ("node", "source", "target") if end in row})
        is_lost = any(row.get(end) == _NOWHERE for end in ("node", "source", "target"))
        row["properties"] = {} if is_lost else dict(row["properties"])
        if "GraphwordsTopic" in row.get("labels", ()):
            # It travels as the user's nodes do, with what they put on it. Its words come back from the manifest.
            for key in ("name", "terms", *["description"] * (not kept_topics(tables.manifest).is_described)):
                row["properties"].pop(key, None)
    return [
        ("keys", [row["node"][1] for row in users_nodes]),
        ("nodes", nodes),
        ("relationships", relationships),
        ("schema", list(users_schema(database).items()) if new_store else []),
    ]


def on_documents(properties: Iterable[tuple[str, dict[str, Any]]]) -> Contents:
    """Contents that set properties of documents, given by id."""
    return [
        (
            "nodes",
            ({"node": ["Document", name, None], "labels": [], "properties": values} for name, values in properties),
        )
    ]


def restore(database: Database, manifest: Manifest) -> None:
    """Unpack each batch and remove it, in one transaction, so that none is applied twice."""
    lost = 0
    for sequence, kind, items in unpack(database, documents=False):
        if kind == "schema":
            present = users_schema(database)
            for statement in (statement for name, statement in items if name not in present):
                database.write(statement)
        with database.transaction() as transaction:
            if kind == "keys":
                transaction.run(cypher("user_data/create_nodes"), keys=items)
            elif kind == "vectors":
                carried_vectors.restore(transaction.run, items)
            elif kind.startswith("topics/"):
                transaction.run(cypher(kind), rows=items)
            elif kind != "schema":
                rows = _located(transaction.run, items, ["node"] if kind == "nodes" else ["source", "target"])
                transaction.run(
                    cypher(f"user_data/restore_{kind}"), rows=rows, directed=bool(manifest.settings.directed)
                )
                lost += len(items) - len(rows)
            transaction.run(cypher("staging/delete"), sequence=sequence)
    settle(database)
    if lost:
        message = "%d of your own relationships or annotations went with the documents or terms that they were on."
        note(message, lost)


def settle(database: Database) -> None:
    """Take off the user's nodes the keys by which a write finds them."""
    database.write(cypher("user_data/settle"))


def _node_keys(manifest: Manifest | None) -> dict[str, list[str]]:
    return {
        "Corpus": ["product", "format", "generation", "state", "window", "directed", "weighted", "settings", "details"],
        "Document": [
            "id",
            "text",
            "terms",
            "digest",
            "topic",
            "graphwords_fit",
            *OPTIONAL_PROPERTIES,
            *(manifest.columns if manifest else ()),
            *(["vector"] if manifest and manifest.encoder else ()),
        ],
        "Label": ["name", "documents", "terms"],
        "Term": [*_TERM_KEYS, "word", "documents", "hidden", "margin", "topic"],
        "LabelTerm": [*_TERM_KEYS, "label", "documents", "hidden"],
        "DocumentTerm": [*_TERM_KEYS, "word"],
        "GraphwordsUnranked": [],
        "GraphwordsUnplaced": [],
        "GraphwordsTopic": ["number", "name", "terms", "description"],
        "GraphwordsDeleted": ["digests"],
        "GraphwordsWords": ["beginning", "spellings", "entries", "stray_days"],
    }


def _limited(database: Database, run: Run, query: str, **params: Any) -> Records:
    rows = run(cypher(query), limit=MOST_USER_ITEMS + 1, **params)
    if len(rows) > MOST_USER_ITEMS:
        raise TooMuchUserDataError(
            f"{database.name} holds over {MOST_USER_ITEMS:,} nodes, relationships or annotations of your own, the most "
            "that can be carried into a new store. Nothing was changed; load the corpus into another --db."
        )
    return rows


class TooMuchUserDataError(DatabaseError):
    """The user's own data is too large to set aside."""


def _addresses(run: Run, nodes: list[str], tables: CorpusTables, gone: set[str]) -> dict[str, list[Any]]:
    """Each node's kind, key and text. A term that new options respell, as a stemmer does, is followed."""
    rows = run(cypher("user_data/addresses"), nodes=nodes)
    numbers = {node: number for number, node in enumerate(nodes)}
    tokenizer, terms = Tokenizer(tables.manifest.settings), set(tables.tokens.terms if rows else ())
    ids, labels = {document.id for document in tables.documents} - gone, set(tables.labels)
    address: dict[str, list[Any]] = {}
    for row in rows:
        if row["text"] and row["text"] not in terms and len(now := tokenizer.terms(row["word"] or row["text"])) == 1:
            row["text"] = now[0]
        kind, key, text = row["kind"], numbers[row["node"]] if row["kind"] == "moved" else row["key"], row["text"]
        owners = ids if kind.startswith("Document") else labels if kind.startswith("Label") else {key}
        address[row["node"]] = [kind, key, text] if key in owners and (not text or text in terms) else _NOWHERE
    return address


def _located(run: Run, items: Records, ends: list[str]) -> Records:
    """The items whose ends still exist, with nodes in place of addresses."""
    for end in ends:
        found = run(cypher("user_data/find"), addresses=[item[end] for item in items])
        items = [items[row["place"]] | {end: row["node"]} for row in found]
    return items

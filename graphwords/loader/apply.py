"""Applying a load, delete, rebuild or drop, and finishing one after a crash. `_write` chooses the way."""

import logging
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from graphwords.db import Database
from graphwords.db.manifest import Manifest, State
from graphwords.db.schema import create_schema, drop_schema
from graphwords.errors import DatabaseError, InputError
from graphwords.loader import bolt, carried_vectors, codes, offline, topics, user_data
from graphwords.loader.documents import Document, stored_documents, stored_ids, stored_under
from graphwords.loader.hidden import forget_absent_words
from graphwords.loader.in_place import Change
from graphwords.loader.numbering import OWN_IDS, export_of
from graphwords.loader.plan import Plan
from graphwords.loader.recognition import note_deleted
from graphwords.loader.staging import pack, unpack
from graphwords.loader.tables import CorpusTables
from graphwords.notes import note
from graphwords.progress import progress
from graphwords.queries import cypher
from graphwords.settings import Settings
from graphwords.text.survey import settings_for, without_absent_passages
from graphwords.topics.record import KeptTopics, kept_topics, write_topic_nodes

# A change in place costs about this many times as much, for each token, as writing the corpus anew offline.
_IN_PLACE_COST = 12
# Here the importer's fixed cost, and a restart, equal the time that Bolt takes.
OFFLINE_TOKENS = 200_000


def write_load(database: Database, old: Manifest | None, plan: Plan) -> None:
    if plan.is_whole or not old:
        _write(database, old, plan.tables, gone=plan.gone)
        database.write(cypher("stored/forget_deleted"))
    elif plan.tables.documents:
        _write(database, old, plan.tables, replaced=plan.stored)
    elif plan.tables.manifest != old:
        plan.tables.manifest.save(database.write, old.state)


def delete(database: Database, old: Manifest, ids: Sequence[str], purge: bool) -> int:
    """Delete the documents that have these ids, and count them."""
    if purge and not database.server:
        raise InputError(f"--purge replaces a store's files, so it needs a managed folder, and not {database.name}.")
    stored = {name: size for name, (_, size) in stored_under(database, ids).items()}
    export = export_of(old)
    note_deleted(database, stored_documents(database, old, [name for name in stored if export(name) != OWN_IDS]))
    if stored or purge:
        _write(database, old, CorpusTables([], deepcopy(old), scored=True), replaced=stored, gone=stored, erase=purge)
    return len(stored)


def rebuild(database: Database, old: Manifest, options: dict[str, Any], scored: bool) -> CorpusTables:
    """Write the stored documents again, with changed options."""
    documents = stored_documents(database, old, stored_ids(database))
    settings, notes = settings_for([document.text for document in documents], options, old.settings)
    tables = CorpusTables(documents, replace(deepcopy(old), settings=settings), scored)
    _write(database, old, tables, erase=True)
    for sentence in notes:
        note(sentence)
    return tables


def drop(database: Database, manifest: Manifest | None) -> int:
    """Remove the corpus and its indexes, and nothing else, from a managed store's files too. Counts the documents."""
    [size] = database.read(cypher("stored/size"))
    emptied = Manifest(Settings())
    if database.server:
        if manifest and manifest.state in (State.REPLACING, State.RESTORING):
            finish(database, manifest)  # The user's own data may be among the staged batches.
        if manifest and manifest.codes:
            # Their nodes would travel into the new store. If this is cut short, the next command makes them again.
            manifest.save(database.write, State.RANKING if manifest.state == State.READY else manifest.state)
            codes.write_codes(database, {})
        try:
            # Only a new store keeps no trace, and swapping one in is far quicker than deleting a large graph.
            database.write(cypher("staging/clear"))
            _write(database, manifest, CorpusTables([], emptied, scored=True), erase=True, gone=stored_ids(database))
            manifest = emptied
        except user_data.TooMuchUserDataError:
            if not manifest:
                raise
            note(
                "%s has too much of your own data to write anew, so its files may keep text.",
                database.name,
                level=logging.WARNING,
            )
    _remove(database, manifest or emptied)
    return size["documents"]


def write_topics(
    database: Database, manifest: Manifest, kept: KeptTopics, contents: user_data.Contents, split: int | None = None
) -> None:
    """Change the topics, wholly or not at all: nothing changes until every batch is set aside."""
    with progress("Storing topics"):
        _stage(database, manifest, contents)
        codes.follow_topics(manifest, kept, split)
        kept.into(manifest).save(database.write, State.RESTORING)
    _restore(database, manifest)


def finish(database: Database, manifest: Manifest) -> Manifest | None:
    """Finish or undo a write that was cut short, up to its ranking. Gives the manifest, if a corpus is left."""
    if manifest.state in (State.LOADING, State.DROPPING):
        note("Clearing what an unfinished %s left.", "load" if manifest.state == State.LOADING else "drop")
        _remove(database, manifest)
        return None
    note("Finishing a write that was cut short.")
    if manifest.state == State.STAGING:
        database.write(cypher("staging/clear"))
        user_data.settle(database)
        manifest.save(database.write, State.RANKING)
    if manifest.state == State.REPLACING:
        documents = [Document(*item) for *_, items in unpack(database, documents=True) for item in items]
        manifest.stale = []
        _write_graphs(database, CorpusTables(documents, manifest, scored=True))
    if manifest.state == State.RESTORING:
        _restore(database, manifest)
    return manifest


def _write(
    database: Database,
    old: Manifest | None,
    tables: CorpusTables,
    replaced: Mapping[str, int] | None = None,
    gone: Collection[str] = (),
    erase: bool = False,
) -> None:
    """Choose the cheapest way of writing that keeps a write's promises: in place, by the importer, or over Bolt.

    The documents become the whole corpus, or else take the place of the `replaced`, whose numbers of terms are given.
    What users put on the documents that are `gone` goes with them, even if a new document has the id.
    With `erase`, a managed store's files keep nothing of the old corpus.
    """
    nodes = 0 if database.is_blank else database.read(cypher("stored/size"))[0]["nodes"]
    if old:
        database.write(cypher("dictionary/forget"))
    if old and replaced is not None:
        change = Change(database, tables, replaced, list(gone))
        anew = OFFLINE_TOKENS * 4 + 2 * nodes + len(tables.tokens.ids)
        if not erase and not (database.server and change.costs.sum() * _IN_PLACE_COST > anew):
            return change.write()
        kept = stored_documents(database, old, [name for name in stored_ids(database) if name not in replaced])
        if erase:
            texts = [document.text for document in kept + tables.documents]
            tables.manifest.settings = without_absent_passages(tables.manifest.settings, texts)
        tables = CorpusTables(kept + tables.documents, tables.manifest, tables.scored)
        if erase:
            forget_absent_words(tables.manifest, tables.tokens.terms)
            topics.forget_absent_topic_words(tables)
    topics.prepare(tables, erase)
    tables.manifest.generation = old.generation + 2 if old else 0
    tables.manifest.stale = [] if tables.scored else list(tables.manifest.scores["collection"])
    vectors = carried_vectors.gather(database, old, tables)
    if old and vectors:  # A replacement that keeps none of the texts is another corpus, which may need none.
        tables.manifest.encoder, tables.manifest.keeps_vectors = old.encoder, old.keeps_vectors
    ours = [("vectors", vectors), *topics.carried(database, tables, gone)]
    if database.server and (erase or max(len(tables.tokens.ids), nodes) >= OFFLINE_TOKENS):
        try:
            return _by_importer(database, old, tables, gone, ours)
        except user_data.TooMuchUserDataError:
            if erase:
                raise
    return _over_bolt(database, old, tables, gone, ours)


def _by_importer(
    database: Database, old: Manifest | None, tables: CorpusTables, gone: Collection[str], ours: user_data.Contents
) -> None:
    assert database.server
    server, committed = database.server, database.server.last_commit()
    contents = user_data.gather(database, old, tables, new_store=True, gone=gone)
    deleted = (
        [row["digests"] for row in database.read(cypher("stored/deleted"))] if tables.manifest.exports and old else []
    )

    def check() -> None:
        # Raw Cypher and Browser take no lock.
        if server.last_commit() != committed:
            now = user_data.gather(database, old, tables, new_store=True, gone=gone)
            if list(pack(now)) != list(pack(contents)):
                raise DatabaseError(
                    f"Something else wrote to {database.name} during the import, and would have been lost. "
                    "Nothing was changed; run the command again."
                )

    columns = offline.importable_columns(tables.documents)
    batches = list(
        pack(user_data.on_documents(offline.unimported_properties(tables.documents, columns)) + ours + contents)
    )
    with server.scratch() as directory:
        files = offline.write_files(directory, tables, columns, batches, deleted)
        with progress("Importing"):
            database.replace_store(*files.tables, files.whole_bytes, check)
    if old or batches or not tables.scored:
        _restore(database, tables.manifest)
    else:  # There is nothing to unpack or bring up to date, and a server that has just started is slow to say so.
        with progress("Indexing"):
            create_schema(database)
        tables.manifest.save(database.write, State.READY)


def _over_bolt(
    database: Database, old: Manifest | None, tables: CorpusTables, gone: Collection[str], ours: user_data.Contents
) -> None:
    if old:
        contents = user_data.gather(database, old, tables, new_store=False, gone=gone)
        _stage(database, old, [("documents", tables.documents), *ours, *contents])
    tables.manifest.save(database.write, State.REPLACING if old else State.LOADING)
    _write_graphs(database, tables)
    _restore(database, tables.manifest)


def _stage(database: Database, old: Manifest, contents: user_data.Contents) -> None:
    old.save(database.write, State.STAGING)
    for batch in pack(contents):
        database.write(cypher("staging/write"), **batch._asdict())


def _write_graphs(database: Database, tables: CorpusTables) -> None:
    if tables.manifest.state == State.REPLACING:
        _clear(database)
    create_schema(database)
    bolt.write_corpus(database, tables)
    tables.manifest.save(database.write, State.RESTORING)


def _restore(database: Database, manifest: Manifest) -> None:
    with progress("Indexing"):
        create_schema(database)
        user_data.restore(database, manifest)
    write_topic_nodes(database.write, kept_topics(manifest))
    database.write(cypher("staging/clear"))
    manifest.save(database.write, State.RANKING)


def _remove(database: Database, manifest: Manifest) -> None:
    manifest.save(database.write, State.DROPPING)
    _clear(database)
    database.write(cypher("dictionary/forget"))
    write_topic_nodes(database.write, KeptTopics())
    codes.write_code_nodes(database.write, [])
    database.write(cypher("staging/clear"))
    user_data.settle(database)
    drop_schema(database)
    database.write(cypher("stored/forget_deleted"))
    database.write(cypher("clear/manifest"))


def _clear(database: Database) -> None:
    with progress("Removing graphs"):
        database.write(cypher("clear/relationships"))
        database.write(cypher("clear/nodes"))

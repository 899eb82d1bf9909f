"""The steps of each `Corpus` method that changes what is stored."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from graphwords.analytics.conditions import Day, Where
from graphwords.corpus.store import Store
from graphwords.db import ManagedServer
from graphwords.db.database import resolve
from graphwords.db.manifest import Manifest, State, read_manifest
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.topics.record import kept_topics

if TYPE_CHECKING:
    from graphwords.loader.plan import Load, Plan
    from graphwords.readers import Remembered

Conditions = tuple[Where, Day, Day]  # where, since and until, which become a `Selection` once the store is locked
_TICKETS = Path(__file__).parents[1] / "demo" / "tickets.csv"


def load(
    store: Store,
    *sources: Any,
    dry_run: bool = False,
    append: bool = False,
    replace: bool = False,
    update: bool = False,
    no_split: bool = False,
    engine: str = "auto",
    **options: Any,
) -> pd.DataFrame:
    from graphwords.loader.plan import Load
    from graphwords.loader.ranking import check_engine
    from graphwords.readers import sources as files

    check_engine(None, engine)
    if append and replace:
        raise InputError("--append adds to the corpus and --replace replaces it; choose one.")
    listed = [source for group in sources for source in _listed(group)]
    tables = files.read_for_load(listed, options, _remembered(_manifest_so_far(store), replace))
    is_demo = sources[0] is _TICKETS
    load = Load(tables, options, append, replace, update, no_split, engine != "gds", is_demo)
    for table in tables[:1] if dry_run else ():
        files.report_preview(table)
    plan = _load(store, load, engine, dry_run)
    files.report_rows(plan.skipped)
    for sentence in plan.notes:
        note(sentence)
    plan.tables.report_tokens()
    if tests := sum(not document.is_training for document in plan.tables.documents):
        message = "%s documents are in the test split, and left out of term statistics; --no-split takes them in."
        note(message, f"{tests:,}")
    return pd.DataFrame([plan.counts])


def stats(store: Store) -> pd.DataFrame:
    return store.answer(
        lambda view: pd.DataFrame(view.read("corpus/stats")).assign(language=",".join(view.settings.languages))
    )


def demo(store: Store) -> pd.DataFrame:
    database = store.open(create=True)
    read_manifest(database)
    with database.writer_lock():
        manifest = read_manifest(database)
        if manifest is None or manifest.state == State.LOADING:
            load(store, _TICKETS, text=["subject", "body"], label="queue")
            rank(store, "collection", "pagerank", "auto", forget=False)  # with GDS, where that works
        elif not manifest.is_demo:
            raise InputError(f"{database.name} holds another corpus; give the demo its own place with --db.")
    keep_dictionary(store)
    return stats(store)


def delete(store: Store, ids: Sequence[Any], conditions: Conditions, purge: bool) -> pd.DataFrame:
    from graphwords.loader import apply

    database, only_purge = store.database, purge and not (ids or any(conditions))
    if only_purge and database.server and not database.is_blank:
        with database.writer_lock():
            if read_manifest(database) is None:  # What is left of a dropped corpus.
                return pd.DataFrame([{"deleted": apply.drop(database, None)}])
    with store.changing() as view:
        deleted = apply.delete(
            database, view.manifest, [] if only_purge else matching_ids(store, ids, conditions), purge
        )
    return pd.DataFrame([{"deleted": deleted}])


def matching_ids(store: Store, ids: Sequence[Any], conditions: Conditions) -> list[str]:
    named = list(dict.fromkeys(str(name) for group in ids for name in _listed(group, Iterable)))
    if not (ids or any(conditions)):
        raise InputError("Name the documents to delete, by id or with --where; `graphwords drop` removes them all.")

    def matching(view: View) -> list[str]:
        stored = {row["id"] for row in view.read("stored/digests", keys=named)}
        if missing := [name for name in named if name not in stored]:
            note("No document has the id %s.", ", ".join(map(repr, missing[:10])))
        if not any(conditions):
            return [name for name in named if name in stored]
        from graphwords.analytics.selection import select, selected_ids

        return [name for name in selected_ids(select(view, *conditions)) if not ids or name in stored]

    return store.answer(matching)


def drop(store: Store) -> pd.DataFrame:
    from graphwords.loader import apply

    if read_manifest(store.database) is None:
        return pd.DataFrame([{"deleted": 0}])
    with store.database.writer_lock():
        manifest = read_manifest(store.database)
        return pd.DataFrame([{"deleted": apply.drop(store.database, manifest) if manifest else 0}])


def rebuild(store: Store, engine: str = "auto", **options: Any) -> pd.DataFrame:
    from graphwords.loader.apply import rebuild as rebuild_stored
    from graphwords.loader.ranking import check_engine

    check_engine(store.database, engine)
    with store.changing(engine) as view:
        rebuild_stored(view.database, view.manifest, options, scored=engine != "gds").report_tokens()
    return stats(store)


def rank(store: Store, scope: Sequence[str], centrality: Sequence[str], engine: str, forget: bool) -> pd.DataFrame:
    from graphwords.loader import ranking

    centralities, rows = _listed(centrality), []
    ranking.check_engine(store.database, engine)
    with store.changing(engine) as view:
        for name in _listed(scope):
            if forget:
                ranking.forget(view, name, centralities)
                nodes = 0
            else:
                nodes = ranking.rank(view, name, centralities, engine)
            rows.append({"scope": name, "ranked": nodes, "kept": ", ".join(view.manifest.scores[name])})
    return pd.DataFrame(rows)


def hide(store: Store, groups: Iterable[Any], hidden: bool) -> pd.DataFrame:
    from graphwords.loader.hidden import set_hidden

    if words := [word for group in groups for word in _listed(group, Iterable)]:
        with store.changing() as view:
            found = set_hidden(view.database, view.manifest, words, hidden)
        if absent := [word for word in words if not found[word]]:
            note("No document holds %s yet; the choice holds for later loads.", ", ".join(map(repr, absent)))
    manifest = store.answer(lambda view: view.manifest)
    rows = [(word, True) for word in sorted(manifest.hide)] + [(word, False) for word in sorted(manifest.unhide)]
    return pd.DataFrame(rows, columns=["term", "hidden"])


def keep_vectors(store: Store, encoder: object = None) -> None:
    """Encode and store the documents, unless that is done: with this encoder, or else the corpus's own."""
    from graphwords import vectors

    if not store.answer(lambda view: vectors.are_kept(view, encoder)):
        with store.changing() as view:
            _refuse_other_encoder(view, encoder)
            vectors.keep(view, encoder)


def _refuse_other_encoder(view: View, encoder: object) -> None:
    """Only a refit may replace the vectors that the stored topics were found from."""
    from graphwords.vectors import choose_encoder

    kept = kept_topics(view.manifest)
    if kept.topics and kept.encoder:
        name = choose_encoder(view, encoder).name
        if name not in (kept.encoder, view.manifest.encoder):
            raise InputError(
                f"The stored topics rest on the vectors of {kept.encoder}, which those of {name} would replace. "
                "Nothing was changed. Leave out --encoder, or first give it to `graphwords topics --refit`."
            )


def keep_dictionary(store: Store) -> None:
    """Store what Cypher needs to get from a typed word to a term, unless that is done."""
    from graphwords.analytics import dictionary

    if not store.answer(dictionary.is_kept):
        with store.changing() as view:
            dictionary.keep(view)


def _remembered(manifest: Manifest | None, replace: bool) -> "Remembered":
    """How the corpus's earlier files were read. The demo's say nothing of the files that replace them."""
    from graphwords.readers import Remembered

    if not manifest or (manifest.is_demo and replace):
        return Remembered()
    return Remembered(manifest.roles, manifest.reading, () if replace else manifest.columns, needs_text=replace)


def _manifest_so_far(store: Store) -> Manifest | None:
    """The manifest of the stored corpus, if there is one. No folder is made, and no blank one started."""
    manifest = None if _is_new(store) else read_manifest(store.database)
    return manifest if manifest and manifest.state not in (State.LOADING, State.DROPPING) else None


def _is_new(store: Store) -> bool:
    source = resolve(store.target)
    return isinstance(source, ManagedServer) and (not source.exists or source.is_blank)


def _load(store: Store, load: "Load", engine: str, dry_run: bool) -> "Plan":
    from graphwords.loader.apply import write_load
    from graphwords.loader.plan import plan_load
    from graphwords.loader.ranking import check_engine

    plan = plan_load(None, None, load) if _is_new(store) else None  # Bad input is refused before any folder is made.
    if dry_run:
        return plan or plan_load(store.database, _manifest_so_far(store), load)
    database = store.open(create=True)
    check_engine(database, engine)
    read_manifest(database)  # Someone else's database is refused before even the lock is written.
    with database.writer_lock():
        old = store.finished(read_manifest(database), engine, rank=False)
        plan = plan if plan and not old else plan_load(database, old, load)
        write_load(database, old, plan)
        store.finished(read_manifest(database), engine)
    return plan


def _listed(value: Any, several: Any = (list, tuple)) -> list[Any]:
    return list(value) if isinstance(value, several) and not isinstance(value, str) else [value]

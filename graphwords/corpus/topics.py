"""The steps of `Corpus.topics`: find the topics or change them, if that is asked for or needed, and list them."""

import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd

from graphwords.analytics import topics as questions
from graphwords.analytics.selection import Selection, select, selected_ids
from graphwords.corpus.store import Store
from graphwords.corpus.writing import Conditions
from graphwords.db.manifest import State
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.notes import note
from graphwords.topics import storage
from graphwords.topics.record import KeptTopics, Network, Topic, kept_topics, name_key, words_of, write_topic_nodes

_HIGHEST_RESOLUTION = 100
_MOST_TOPICS = 500
_EVERYONE: Conditions = None, None, None
_AS_ASKED = "as --no-meaning asked"


@dataclass(frozen=True)
class Request:
    """What is to be done before the topics are listed; see `Corpus.topics`."""

    resolution: float | None = None
    refit: bool = False
    number: int | None = None
    meaning: bool | None = None
    encoder: object = None
    rename: Any = None
    merge: Any = None
    split: int | str | None = None

    def __post_init__(self) -> None:
        if not 0 < (1 if self.resolution is None else self.resolution) <= _HIGHEST_RESOLUTION:
            raise InputError(
                f"--resolution must be above 0 and at most {_HIGHEST_RESOLUTION}, not {self.resolution}; try 1."
            )
        if self.number is not None and self.number not in range(1, _MOST_TOPICS + 1):
            raise InputError(f"--number must be a whole number from 1 to {_MOST_TOPICS}, not {self.number!r}.")
        if self.meaning is False and self.encoder is not None:
            raise InputError("--encoder finds topics by meaning and --no-meaning without it; choose one.")
        if len(asked := ["--refit"] * self.refit + self.edits) > 1:
            raise InputError(f"{' and '.join(asked)} each change the topics; run them one at a time.")

    @property
    def edits(self) -> list[str]:
        return [f"--{name}" for name in ("rename", "merge", "split") if getattr(self, name) is not None]


def topics(store: Store, request: Request, conditions: Conditions, listing: dict[str, Any]) -> pd.DataFrame:
    questions.check_listing(**listing)
    if request.refit or request.edits or store.answer(lambda view: _is_due(view, request)):
        with store.changing() as view:
            if request.edits or request.refit:  # A slip in the listing's options must change nothing.
                selection = select(view, *conditions)
                questions.check_across(selection, listing["across"], listing["mean"])
            if request.edits:
                _edit(view, request)
            elif request.refit:
                _fit(view, request, conditions)
                if _speaks_of_topics(selection):
                    conditions = _EVERYONE  # They spoke of the old topics.
            else:
                _keep(view, request)
    return store.answer(lambda view: questions.topics(select(view, *conditions), **listing))


def keep_network(store: Store) -> None:
    """Have topics, and the network of their terms as it is today, for a page that draws it."""
    if store.answer(lambda view: _is_due(view, Request())):
        with store.changing() as view:
            _keep(view, Request())
    if store.answer(lambda view: kept_topics(view.manifest).network != Network.CURRENT):
        with store.changing() as view:
            kept = kept_topics(view.manifest)
            kept.network = Network.MISSING
            kept.into(view.manifest).save(view.database.write, State.RANKING)


def _is_due(view: View, request: Request) -> bool:
    """Whether anything must be written before the topics can be listed."""
    return _needs_fit(view, request) or not kept_topics(view.manifest).is_described or bool(storage.waiting(view))


def _needs_fit(view: View, request: Request) -> bool:
    kept = kept_topics(view.manifest)
    # Documents that were too few for any topic get another look once there are more.
    if view.manifest.topics is None or (kept.is_described and not kept.topics and (kept.arrived or not kept.fitted)):
        return True
    if request.resolution is not None and not math.isclose(request.resolution, kept.resolution):
        return True
    _refuse_other_options(view, kept, request)
    return False


def _refuse_other_options(view: View, kept: KeptTopics, request: Request) -> None:
    differs = request.meaning not in (None, kept.meaning) or request.number not in (None, kept.number)
    if request.encoder is not None:
        from graphwords.vectors import choose_encoder

        differs |= not kept.meaning or choose_encoder(view, request.encoder).name != view.manifest.encoder
    if differs:
        raise InputError(
            f"The stored topics were found {kept.basis}, with other options than these. Add --refit to find them again."
        )


def _keep(view: View, request: Request) -> None:
    from graphwords.meaning import EncoderUnavailableError

    kept = kept_topics(view.manifest)
    if _needs_fit(view, request):
        return _fit(view, request, _EVERYONE, meaning=False if kept.why_words == _AS_ASKED else None)
    if kept.meaning and storage.waiting(view):
        from graphwords import vectors

        try:
            vectors.keep(view, request.encoder)
        except EncoderUnavailableError as error:
            waiting = len(storage.waiting(view))
            return note("%s document(s) still wait for a topic. %s", f"{waiting:,}", error, level=logging.WARNING)
    return view.manifest.save(view.database.write, State.RANKING)


def _fit(view: View, request: Request, conditions: Conditions, meaning: bool | None = None) -> None:
    """`meaning` serves if the request does not say."""
    from graphwords.topics.changes import refit
    from graphwords.vectors import RememberingView

    view = RememberingView(view.database, view.manifest)
    kept = _described(view)
    selection = select(view, *conditions)
    if selection.conditions and not selection.members:
        raise InputError(f"There are {selection.describe()} to find topics in. Nothing was changed.")
    chosen, counting = frozenset(selected_ids(selection, to_delete=False)), selection.members
    if request.meaning is not None or request.encoder is not None:
        meaning = request.meaning
    kept.why_words = _AS_ASKED if meaning is False else _encode(view, kept, request)
    kept.meaning, kept.number, kept.is_partial = not kept.why_words, request.number, bool(selection.conditions)
    kept.within = _lasting(conditions) if kept.is_partial and not _speaks_of_topics(selection) else None
    kept.resolution = float(request.resolution or kept.resolution)
    note("Finding topics %s. They are stored, and stay put until `graphwords topics --refit`.", kept.basis)
    _store(view, kept, refit(view, kept, chosen, counting))


def _speaks_of_topics(selection: Selection) -> bool:
    return any(condition.column == "topic" for condition in selection.conditions)


def _lasting(conditions: Conditions) -> list[Any]:
    where, *days = conditions
    spelled = [day.isoformat().removesuffix("T00:00:00") if isinstance(day, date) else day for day in days]
    return [where if where is None or isinstance(where, str) else list(where), *spelled]


def _encode(view: View, kept: KeptTopics, request: Request) -> str:
    """Give the documents their vectors, or say why topics must do without."""
    from graphwords import vectors
    from graphwords.meaning import DEFAULT_MODEL, EncoderUnavailableError

    is_default = request.encoder is None and view.manifest.encoder in (None, DEFAULT_MODEL)
    if is_default and view.settings.language != "english" and not kept.meaning:
        return "since the default encoder knows only English; --refit --encoder takes another"
    try:
        vectors.keep(view, request.encoder)
    except EncoderUnavailableError as error:
        if request.meaning or request.encoder is not None or kept.meaning:
            raise
        note("%s", error)
        return "since the sentence encoder could not be had; --refit tries again"
    return ""


def _described(view: View) -> KeptTopics:
    """The stored topics, with names even if version 0.1.0 stored them."""
    if view.manifest.topics is not None and not kept_topics(view.manifest).is_described:
        view.manifest.save(view.database.write, State.RANKING)
        storage.settle(view)
        view.manifest.save(view.database.write, State.READY)
    return kept_topics(view.manifest)


def _edit(view: View, request: Request) -> None:
    if view.manifest.topics is None:
        raise InputError(f"There are no topics to {request.edits[0][2:]} yet; run `graphwords topics` first.")
    kept = _described(view)
    if _needs_fit(view, request) and kept.topics:
        raise InputError(f"--resolution and {request.edits[0]} each change the topics; run them one at a time.")
    if request.rename is not None:
        return _rename(view, kept, request.rename)
    from graphwords.topics.changes import merge, split

    if request.split is not None:
        topic = kept.find(request.split)
        return _store(view, kept, split(view, kept, topic), topic.number)
    return _store(view, kept, merge(view, kept, _to_merge(kept, request.merge)))


def _to_merge(kept: KeptTopics, typed: Any) -> list[Topic]:
    listed = typed.split(",") if isinstance(typed, str) else typed if pd.api.types.is_list_like(typed) else [typed]
    parts = {topic.number: topic for topic in map(kept.find, listed)}
    if len(parts) < 2:
        raise InputError(f"--merge takes two or more topics, as in 3,7, not {typed!r}.")
    return list(parts.values())


def _rename(view: View, kept: KeptTopics, names: Any) -> None:
    is_pair = isinstance(names, Sequence) and not isinstance(names, str) and len(names) == 2
    pairs = list(names.items()) if isinstance(names, Mapping) else [names] * is_pair
    if not pairs or not all(isinstance(name, str) for _, name in pairs):
        raise InputError(f"--rename takes a topic and its name, as in (3, 'lost luggage'), not {names!r}.")
    for topic, name in [(kept.find(typed), name) for typed, name in pairs]:
        topic.name, topic.is_renamed = kept.checked_name(topic, name), True
        kept.retired = [old for old in kept.retired if name_key(old.name) != name_key(topic.name)]
        topic.borrowed = view.read("topics/held_words", words=sorted(words_of(topic.name)))[0]["words"]
    with view.database.transaction() as transaction:
        write_topic_nodes(transaction.run, kept)
        kept.into(view.manifest).save(transaction.run, State.READY)


def _store(view: View, kept: KeptTopics, contents: storage.Contents, split: int | None = None) -> None:
    from graphwords.loader.apply import write_topics

    kept.network, kept.mirrored = Network.MISSING, None
    write_topics(view.database, view.manifest, kept, contents, split)

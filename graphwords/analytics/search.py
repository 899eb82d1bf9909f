"""Documents ranked by words and by meaning, each with the passage that shows most of the words."""

import logging
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphwords import vectors
from graphwords.analytics.forms import forms_of, without_hyphens
from graphwords.analytics.lookup import Term, UnknownTermError, find_terms, texts_of
from graphwords.analytics.rankings import check_positive
from graphwords.analytics.selection import Selection, select, selection_of
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.meaning import prose
from graphwords.notes import note
from graphwords.settings import COLUMN_BREAK, Settings
from graphwords.text import Span, Tokenizer

_MANY_HOLDERS = 10_000
_MOST_KEYWORDS = 3  # More words are a question, which a good answer need not repeat in full.
_AS_TYPED = 0.5  # what the typed form adds to the weight of all the forms, since `animal` is not `animation`
_FORMS_NAMED = 12
WIDTH = 160
_LEAD = 40
_CHARACTERS_READ = (4_000, 40_000, 400_000)  # a long text is read only as far as it takes to find a term


class Word(NamedTuple):
    """Terms that count as one. A score is multiplied by the share of the `needed` words that a document holds."""

    terms: list[str]
    weight: float
    needed: bool = False


def search(
    selection: Selection, typed: str, *, limit: int | None = 10, meaning: bool = False, encoder: object = None
) -> pd.DataFrame:
    """The documents that are most about some words: id, score, text and snippet. Test documents are found too."""
    view = selection.view
    vector = _vector_of(view, typed, encoder) if meaning and _can_use_meaning(view) else None
    return _best(selection, _words(view, typed, has_vector=vector is not None), vector, limit)


def similar(selection: Selection, id: str | int, *, limit: int | None = 10, meaning: bool = False) -> pd.DataFrame:
    """The documents that are most like one: id, score, text and snippet."""
    view = selection.view
    name = str(id)
    texts_of(view, [name])
    [telling] = view.read("search/telling_terms", id=name)
    words = [Word(word["terms"], word["weight"]) for word in telling["words"]]
    own = vectors.read_vectors(view, [name] if meaning and _can_use_meaning(view) else [])[1]
    return _best(selection, words, own[0] if own.any() else None, limit, without=name)


def has_encoder(view: View, encoder: object) -> bool:
    """Whether the corpus is in the default encoder's language, or an encoder was chosen for it."""
    return encoder is not None or view.manifest.encoder is not None or view.settings.language == "english"


def _can_use_meaning(view: View) -> bool:
    if view.manifest.encoder is None:
        message = "The default encoder knows only English, so this goes by words alone; --encoder names another."
        note(message, level=logging.WARNING)
    return view.manifest.encoder is not None


def _vector_of(view: View, typed: str, encoder: object) -> np.ndarray | None:
    chosen = vectors.choose_encoder(view, encoder)
    if chosen.name != view.manifest.encoder:
        raise InputError("Another command has just changed the corpus's encoder; run this one again.")
    # What a person typed has no markup or signature to clean away.
    [vector] = chosen.encode(prose(Tokenizer(Settings()), [typed]))
    return vector if vector.any() else None


def _words(view: View, typed: str, has_vector: bool) -> list[Word]:
    """What to look for: each typed word in all its forms, and again as it was typed."""
    repeats = Counter(view.tokenizer.terms(without_hyphens(typed, view.settings.function_words)))
    known = {text: forms for text, forms in forms_of(view, list(repeats)).items() if forms}
    if not known and not has_vector:
        known = {term.text: [term] for term in find_terms(view, typed)}
    else:
        for missing in (text for text in repeats if text not in known and text not in view.settings.function_words):
            try:
                find_terms(view, missing)
            except UnknownTermError as error:
                note("%s", error)
    wanted = _telling(view, known)
    shown = {term.text: term.word for forms in wanted.values() for term in forms}
    as_typed = Counter[tuple[str, ...]]((text,) for text in view.tokenizer.terms(typed) if text in shown)
    if others := [word for text, word in shown.items() if (text,) not in as_typed]:
        note("Other forms count too: %s.", ", ".join(others[:_FORMS_NAMED]) + ", …" * (len(others) > _FORMS_NAMED))
    whole = Counter[tuple[str, ...]]()
    for text, forms in wanted.items():
        whole[tuple(term.text for term in forms)] += repeats.get(text, 1)
    are_needed = len(whole) <= _MOST_KEYWORDS
    return [
        Word(list(terms), whole[terms] + _AS_TYPED * as_typed[terms], are_needed and terms in whole)
        for terms in whole + as_typed
    ]


def _telling(view: View, known: dict[str, list[Term]]) -> dict[str, list[Term]]:
    """The words and their forms, less those that are hidden or in most documents, if that leaves any."""
    hidden = {term.text for forms in known.values() for term in forms if term.hidden}
    visible = {text: [term for term in forms if not term.hidden] for text, forms in known.items() if text not in hidden}
    wanted = {text: forms for text, forms in visible.items() if forms} or known
    holders = {text: forms[0].documents for text, forms in wanted.items()}
    if max(holders.values(), default=0) > _MANY_HOLDERS:
        # A word of most documents costs the most to look up, and hardly changes a score.
        most = max(select(view).size / 2, min(holders.values()))
        wanted = {text: forms for text, forms in wanted.items() if holders[text] <= most}
    if ignored := [forms[0].word for text, forms in known.items() if text not in wanted]:
        note("Ignored, as hidden or in most documents: %s.", ", ".join(ignored))
    return wanted


def _best(
    selection: Selection, words: list[Word], vector: np.ndarray | None, limit: int | None, without: str | None = None
) -> pd.DataFrame:
    view, most, ids = selection.view, row_limit(limit), _ids(every_match(selection))
    if vector is None:
        scores = _by_words(view, words, ids, most + 1).drop([without], errors="ignore")
    else:
        [found] = view.read("vectors/cosines", vector=vector.tolist())
        sides = [_by_words(view, words, None, row_limit(None)), pd.Series(found["cosines"], found["ids"], float)]
        scores = _fused(pd.concat(sides, axis=1).fillna(0).drop([without], errors="ignore"))
        scores = scores if ids is None else scores[scores.index.isin(ids)]
    scores = scores.head(most)
    if scores.empty:
        note("No document matches.")
    terms, names = {term for word in words for term in word.terms}, scores.index.tolist()
    cells = [
        (name, score, text.replace(COLUMN_BREAK, "\n"), snippet(view.tokenizer, text, terms))
        for name, score, text in zip(names, scores, texts_of(view, names), strict=True)
    ]
    return pd.DataFrame(cells, columns=["id", "score", "text", "snippet"])


def _by_words(view: View, words: list[Word], ids: list[str] | None, limit: int) -> pd.Series:
    [found] = view.read("search/documents", words=[word._asdict() for word in words], ids=ids, limit=limit)
    return pd.Series(found["scores"], found["ids"], float)


def _fused(sides: pd.DataFrame) -> pd.Series:
    """The columns' mean, each weighted by 1 / its spread, which ranks as the sum of z-scores does. The best first."""
    spreads = sides.std(ddof=0).to_numpy()
    varies = spreads > 1e-6
    weights = varies / np.where(varies, spreads, 1) if varies.any() else np.ones(len(spreads))
    scores = pd.Series(sides.to_numpy() @ weights / weights.sum(), sides.index).round(6)
    return scores[scores > 0].sort_index().sort_values(ascending=False, kind="stable")


def every_match(selection: Selection) -> Selection:
    """The selection with its test documents, since finding a document teaches no model anything."""
    return selection_of(selection.view, selection.conditions, True)


def row_limit(limit: int | None) -> int:
    """A number that Cypher can take, even for no limit."""
    check_positive(limit=limit)
    return int(min(limit or 2**30, 2**30))


def _ids(selection: Selection) -> list[str] | None:
    """The ids to choose from, or None for all. Says how many they are."""
    selection.report()
    return list(selection.members) if selection.conditions else None


def snippet(tokenizer: Tokenizer, text: str, terms: Collection[str]) -> str:
    """One line of about `WIDTH` characters, with … where the text goes on."""
    for size in _CHARACTERS_READ:
        shown, spans = tokenizer.spans(text[:size])
        matches = [span for span in spans if span.term in terms]
        if len(text) <= size or (matches and matches[0].end < len(shown) - WIDTH):
            break
    start, end = 0, len(shown)
    if end > WIDTH:
        first, last = _densest(matches)
        earliest = min(max(first - _LEAD, last - WIDTH), end - WIDTH)
        if last > WIDTH:
            start = next(span.start for span in spans if span.start >= min(earliest, first))
        if end > start + WIDTH:
            end = max((span.end for span in spans if start < span.end <= start + WIDTH), default=start + WIDTH)
    columns = (" ".join(column.split()) for column in shown[start:end].split(COLUMN_BREAK))
    return "…" * (start > 0) + " | ".join(filter(None, columns)) + "…" * bool(shown[end:].strip())


def _densest(matches: list[Span]) -> tuple[int, int]:
    """Where the first stretch with the most distinct terms starts and ends."""
    best, most, left, inside = (0, 0), 0, 0, Counter[str | None]()
    for right, match in enumerate(matches):
        inside[match.term] += 1
        while left < right and match.end - matches[left].start > WIDTH - _LEAD:
            inside -= Counter([matches[left].term])
            left += 1
        if len(inside) > most:
            best, most = (matches[left].start, match.end), len(inside)
    return best

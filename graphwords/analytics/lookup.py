"""From what a person typed to the stored terms, and from terms and ids to what is stored about them."""

from collections.abc import Iterable
from typing import NamedTuple

from graphwords.analytics.memo import per_view
from graphwords.analytics.query import has_syntax
from graphwords.analytics.wording import near
from graphwords.db.view import View
from graphwords.errors import InputError
from graphwords.threads import stream_threads

_TEXTS_A_READ = 5_000
_READERS = 3


class UnknownTermError(InputError):
    """No document holds a typed word."""


class Term(NamedTuple):
    """`word` is what people see of `text`, which may be a stem. The counts are the collection graph's."""

    text: str
    word: str
    documents: int
    occurrences: int
    hidden: bool


def find_terms(view: View, typed: str) -> list[Term]:
    """The stored terms of some typed words, in order. An unknown one is an error that suggests near matches."""
    typed = str(typed)
    texts = view.tokenizer.terms(typed)
    found = stored_terms(view, [*texts, typed])
    # Alone, a word may be cut by the dictionary where in its sentences it was not.
    is_whole = typed in found and _is_cut_by_dictionary(view, typed)
    if texts and not is_whole and all(text in found for text in texts):
        return [found[text] for text in texts]
    # A stored stem need not be its own stem, nor a stored token match its pattern when it stands alone.
    if typed in found:
        return [found[typed]]
    if not texts:
        raise InputError(f"{typed!r} is no term under this corpus's text options: a stop word, or no word at all.")
    missing = next(text for text in texts if text not in found)
    if _is_cut_by_dictionary(view, missing):
        close = view.read("terms/overlapping", term=missing)[0]["words"]
        opening = "In its sentences it may have been cut into other words. Did you mean"
    else:
        close, opening = near(missing, view.read("terms/spellings", term=missing.lower())[0]["words"]), "Did you mean"
    way_out = f"{opening} {' or '.join(map(repr, close))}?" if close else "`graphwords terms` lists the main ones."
    raise UnknownTermError(f"No document has the term {typed if len(texts) == 1 else missing!r}. {way_out}")


def _is_cut_by_dictionary(view: View, word: str) -> bool:
    from graphwords.text.unspaced import is_unspaced

    return not view.settings.token_pattern and is_unspaced(word)


def find_term(view: View, typed: str) -> Term:
    """The one stored term that was typed."""
    first, *others = find_terms(view, typed)
    if others:
        raise InputError(
            f"{typed!r} is {len(others) + 1} terms in this corpus: "
            f"{', '.join(term.word for term in (first, *others))}. Give one, or join them with `rebuild --phrases`."
        )
    return first


def find_subject(view: View, typed: str, other: str | None = None) -> list[Term] | str:
    """One term, the two ends of an edge, or else a query. Over two plain words are a phrase.

    The ends may be typed together, as `pairs` prints them.
    """
    parts = [str(part) for part in (typed, other) if part is not None]
    stored, whole = stored_terms(view, parts), " ".join(parts)
    if any(has_syntax(part) for part in parts if part not in stored):
        return whole
    sizes = [1 if part in stored else len(view.tokenizer.terms(part)) for part in parts]
    # With stop words left out, `waste of money` is the edge that `pairs` words so.
    found = [] if sum(sizes) > 2 else [term for part in parts for term in find_terms(view, part)]
    if not 0 < len(found) <= 2:
        return '"' + whole.replace("\\", "\\\\") + '"'
    if len(set(found)) < len(found):
        raise InputError(f"No edge joins {found[0].word!r} to itself. Give it once, or with another term.")
    return found


def stored_terms(view: View, texts: Iterable[str]) -> dict[str, Term]:
    """Those of some terms that are stored, by their texts."""
    (lists,) = view.read("terms/find", terms=list(set(texts)))
    return dict(zip(lists["text"], map(Term, *(lists[field] for field in Term._fields)), strict=True))


@per_view
def all_ids(view: View) -> frozenset[str]:
    return frozenset(view.read("stored/all_ids")[0]["ids"])


@per_view
def hidden_terms(view: View) -> list[str]:
    return view.read("terms/hidden")[0]["terms"]


@per_view
def occurrences(view: View, term: str, other: str | None = None) -> dict[str, int]:
    """How often each document, by id, has a term or an edge. In a directed corpus the edge goes from `term`."""
    (row,) = view.read("terms/occurrences" if other is None else "terms/pair_occurrences", term=term, other=other)
    return dict(zip(row["ids"], row["counts"], strict=True))


def holders(view: View, text: str) -> frozenset[str]:
    """The ids of the documents with a term, test documents too."""
    return frozenset(occurrences(view, text))


def texts_of(view: View, ids: list[str]) -> list[str]:
    texts: dict[str, str] = {}
    batches = [ids[start : start + _TEXTS_A_READ] for start in range(0, len(ids), _TEXTS_A_READ)]
    for (found,) in stream_threads(lambda batch: view.read("selection/texts", ids=batch), batches, _READERS):
        texts.update(zip(found["ids"], found["texts"], strict=True))
    if missing := [name for name in ids if name not in texts]:
        raise InputError(f"No document has the id {missing[0]!r}; `graphwords documents` lists them.")
    return [texts[name] for name in ids]

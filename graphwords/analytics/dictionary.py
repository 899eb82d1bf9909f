"""A stored list of spellings and their terms, since Cypher has neither the corpus's tokeniser nor a stemmer.

It has the words of the texts and the regular forms of the commoner ones, each as the tokeniser itself reads it.
Beside them are the stray days, which trends leave out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, product

from graphwords.analytics.calendar import stored_strays
from graphwords.analytics.forms import families, stems_of
from graphwords.analytics.lookup import all_ids, texts_of
from graphwords.db.view import View
from graphwords.languages import OTHER
from graphwords.progress import progress
from graphwords.queries import cypher
from graphwords.settings import Settings
from graphwords.text.light import LightTokenizer

_TEXTS_A_READ = 10_000
_TERMS_INFLECTED = 20_000
_ENDINGS = 12
_ENGLISH_ENDINGS = ("", "s", "ed", "ing")  # a small corpus may not show them
_WAYS_A_PHRASE = 200
_PAGES_A_WRITE = 200


def is_kept(view: View) -> bool:
    return bool(view.read("dictionary/size")[0]["pages"])


def keep(view: View) -> None:
    """Write all the pages or none. Needs the lock."""
    if is_kept(view):
        return
    with progress("Listing word forms"):
        pages: dict[str, dict[str, str]] = defaultdict(dict)
        for spelling, entry in _entries(view):
            pages[spelling[:2]][spelling] = entry
        rows = [[beginning, list(page), list(page.values())] for beginning, page in pages.items()]
        rows.append(["", [], [], sorted(stored_strays(view))])  # so there is always a page
        with view.database.transaction() as transaction:
            for start in range(0, len(rows), _PAGES_A_WRITE):
                transaction.run(cypher("dictionary/write"), pages=rows[start : start + _PAGES_A_WRITE])


def _entries(view: View) -> Iterator[tuple[str, str]]:
    """Each spelling that is more than its own term, with three lines: the term, its forms, and how it is written."""
    settings = replace(view.settings, edge_weight=None, embeddings=None)
    [stored] = view.read("dictionary/terms")
    written = _read(settings, _written_words(view, settings))
    written |= _read(settings, _phrases(settings, written))
    ways = defaultdict(list)
    for spelling, term in written.items():
        ways[term].append(spelling if settings.token_pattern else spelling.removesuffix("."))  # U.S is U.S. too
    parts = (part for word in stored["words"] for part in word.removesuffix(".").split("-"))
    others = {*_inflected(settings, stored["words"]), *parts, *settings.stop_words}
    terms = _read(settings, others - written.keys()) | written
    sharing = families(settings, **stored)
    for (spelling, term), stem in zip(terms.items(), stems_of(settings, list(terms.values())), strict=True):
        lines = [[term], sorted(sharing.get(stem, ())), (term and ways.get(term)) or [spelling]]
        if lines != [[spelling]] * 3 and (lines[1] or not term):
            yield spelling, "\n".join(map("\t".join, lines))


def _written_words(view: View, settings: Settings) -> set[str]:
    """The words of the texts, before any option changes or removes one."""
    plain = replace(settings, stem=False, lemma=False, synonyms=(), phrases=(), stop_words=())
    if "chinese" not in settings.languages:  # elsewhere a language only takes the l' from l'eau
        plain = replace(plain, language=OTHER, other_languages=())
    tokenizer, ids, words = LightTokenizer(plain), list(all_ids(view)), set[str]()
    for start in range(0, len(ids), _TEXTS_A_READ):
        words.update(tokenizer.encode(texts_of(view, ids[start : start + _TEXTS_A_READ])).terms)
    return words


def _read(settings: Settings, spellings: Iterable[str]) -> dict[str, str]:
    """The term of each spelling that is one, and '' for a stop word."""
    listed = sorted(spelling for spelling in spellings if spelling and {"\t", "\n"}.isdisjoint(spelling))
    tokens = LightTokenizer(replace(settings, html=False, strip=(), strip_repeated=())).encode(listed)
    ids, offsets = tokens.ids.tolist(), tokens.offsets.tolist()
    return {
        spelling: tokens.terms[ids[start]] if end > start else ""
        for spelling, start, end in zip(listed, offsets, offsets[1:], strict=False)
        if end - start <= 1
    }


def _phrases(settings: Settings, written: dict[str, str]) -> Iterator[str]:
    """The corpus's phrases and synonyms, with each of their words in its written forms."""
    entries = [*settings.phrases, *(entry for group in settings.synonyms for entry in group)]
    sharing = defaultdict(list)
    plain = replace(settings, stem=False)
    for word, stem in zip(written, stems_of(plain, list(written)) if entries else (), strict=False):
        sharing[stem].append(word)
    for entry in entries:
        words = (entry.lower() if settings.lowercase else entry).split()
        choices = ([word, *sharing[stem]] for word, stem in zip(words, stems_of(plain, words), strict=True))
        yield from map(" ".join, islice(product(*choices), _WAYS_A_PHRASE))


def _inflected(settings: Settings, words: list[str]) -> set[str]:
    """The stems of the commonest words, each with the endings that are commonest in the corpus."""
    words = [word for word in words[:_TERMS_INFLECTED] if word.isalpha()]
    stems = stems_of(replace(settings, stem=False), words)
    changes = Counter[tuple[str, str]]()
    for word, stem in zip(words, stems, strict=True):
        shared = next(size for size in range(len(stem), -1, -1) if word.lower().startswith(stem[:size]))
        changes[stem[shared:], word.lower()[shared:]] += 1
    endings = {change for change, _ in changes.most_common(_ENDINGS)}
    if "english" in settings.languages:
        endings |= {("", ending) for ending in _ENGLISH_ENDINGS}
    return {stem.removesuffix(cut) + ending for stem in stems for cut, ending in endings if stem.endswith(cut)}

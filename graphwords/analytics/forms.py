"""The stored forms of a word, such as `crashes` and `crash-prone` for `crash`, whether or not the corpus is stemmed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from graphwords.analytics.lookup import Term, stored_terms
from graphwords.db.view import View
from graphwords.notes import note
from graphwords.settings import Settings
from graphwords.text.lexicon import Lexicon

_FORMS_NAMED = 12
# Words of two letters or more joined by hyphens, and no part of a code or an address.
_COMPOUND = re.compile(r"(?<![\w/@.#-])[^\W\d_]{2,}(?:-[^\W\d_]{2,})+(?![\w/@-]|\.\w)")


def without_hyphens(text: str, function_words: Collection[str]) -> str:
    """`boundary-layer` as two words. `check-in`, with a function word at one end, means more than its parts."""

    def opened(match: re.Match[str]) -> str:
        parts = match[0].split("-")
        return match[0] if any(parts[end].lower() in function_words for end in (0, -1)) else " ".join(parts)

    return _COMPOUND.sub(opened, text)


def forms_of(view: View, texts: Sequence[str]) -> dict[str, list[Term]]:
    """For each of some terms, the stored ones that have its stem or a part with it, the commonest first."""
    settings = view.settings
    stems = stems_of(settings, texts)
    # English stemming rewrites two last letters at most. Elsewhere any may change, as in `Ärzte` and `Arzt`.
    is_plain = settings.language == "english" and settings.lowercase
    beginnings = {stem[: max(len(stem) - 2, 1)] if is_plain else "" for stem in stems}
    [candidates] = view.read("search/beginning_with", beginnings=list(beginnings))
    sharing = families(settings, **candidates)
    found = stored_terms(view, (form for stem in stems for form in sharing[stem]))
    return {
        text: sorted((found[form] for form in sharing[stem]), key=lambda term: (-term.documents, term.text))
        for text, stem in zip(texts, stems, strict=True)
    }


def stems_of(settings: Settings, terms: Sequence[str]) -> list[str]:
    """What each term shares with its other forms."""
    lower = [term.lower() for term in terms]
    return lower if settings.stem else _stemmer(settings).stems(lower)  # A stem need not be its own stem.


def families(settings: Settings, terms: Sequence[str], words: Sequence[str]) -> defaultdict[str, set[str]]:
    """Some stored terms, with the words that show them, by their stems and those of their parts."""
    function_words = settings.function_words
    parts = [
        (term, part)
        for term, word in zip(terms, words, strict=True)
        if "-" in word and (opened := without_hyphens(word, function_words)) != word
        for part in opened.lower().split()
        if part not in function_words
    ]
    sharing = defaultdict(set)
    for term, stem in zip(terms, stems_of(settings, terms), strict=True):
        sharing[stem].add(term)
    for (term, _), stem in zip(parts, _stemmer(settings).stems([part for _, part in parts]), strict=True):
        sharing[stem].add(term)
    return sharing


def _stemmer(settings: Settings) -> Lexicon:
    return Lexicon(Settings(stem=True, language=settings.language, other_languages=settings.other_languages), str.split)


def report_forms(view: View, texts: Sequence[str], is_taken: Callable[[str], bool]) -> None:
    """Note the other forms of an exact query's terms, each with its number of documents."""
    hidden = view.settings.function_words
    if not (wanted := [text for text in dict.fromkeys(texts) if text not in hidden]):
        return
    forms = dict.fromkeys(form for forms in forms_of(view, wanted).values() for form in forms)
    if others := [f"{form.word} ({form.documents:,})" for form in forms if not is_taken(form.text)]:
        listed = ", ".join(others[:_FORMS_NAMED]) + ", …" * (len(others) > _FORMS_NAMED)
        note("Other forms are left out: %s. A wildcard (*) or a list with commas takes them in.", listed)

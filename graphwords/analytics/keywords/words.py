"""Texts as the words and marks that were written, and the term that each stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from graphwords.settings import Settings
from graphwords.text import BREAK, Tokenizer, Tokens


@dataclass(frozen=True)
class Words:
    """`written.terms` keep their case. The other fields have an entry for each of those, and one more for BREAK."""

    texts: list[str]
    written: Tokens
    terms: list[str]  # empty for a mark or a stop word
    stems: np.ndarray  # places in `stem_names`, so that a singular and its plural are one phrase
    stem_names: list[str]


def read_words(texts: Sequence[str], settings: Settings) -> Words:
    cleaned = list(map(Tokenizer(settings).clean, texts))
    joined = [*settings.phrases, *(entry for group in settings.synonyms for entry in group if " " in entry)]
    spellings = {case(phrase) for phrase in joined for case in (str, str.lower, str.capitalize, str.title, str.upper)}
    written = Tokenizer(Settings(lowercase=False, phrases=tuple(sorted(spellings))), punctuation=True).encode(cleaned)
    plain = replace(settings, html=False, strip=(), boundary="document", edge_weight=None, embeddings=None)
    term_ids, names = _first_terms(written.terms, plain)
    stems = _first_terms(written.terms, replace(plain, stem=True, lowercase=True))
    return Words(cleaned, written, [names[term] if term != BREAK else "" for term in term_ids.tolist()], *stems)


def _first_terms(words: list[str], settings: Settings) -> tuple[np.ndarray, list[str]]:
    tokens = Tokenizer(settings).encode([*words, ""])
    first = np.append(tokens.ids, BREAK)[tokens.offsets[:-1]]
    return np.where(np.diff(tokens.offsets) > 0, first, BREAK), tokens.terms

"""Texts to term ids."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from graphwords.errors import InputError
from graphwords.patterns import TimeLimit
from graphwords.settings import COLUMN_BREAK, Settings
from graphwords.text.cleaning import clean
from graphwords.text.format_1 import FORMAT_1_TOKEN
from graphwords.text.lexicon import Lexicon
from graphwords.text.matcher import Matcher
from graphwords.text.repairs import places_as_written, repaired
from graphwords.text.rules import folded_spelling, standard_spelling
from graphwords.text.sentences import PLAIN_SENTENCE_END, SENTENCE_END
from graphwords.text.tokens import BREAK, Tokens, number_words, renumber
from graphwords.text.unspaced import han_is_chinese
from graphwords.threads import chunks, offsets_of

LONGEST_TEXT = 50_000_000
_WORTH_SCANNING = 2_000  # characters; below this the kernel's set-up costs more than it saves
_MATCH_CHARACTERS = 2_000_000  # bounds the token strings that exist at once


class Span(NamedTuple):
    """A term and its place in a text. The term is None at a break, which no edge crosses."""

    term: str | None
    start: int
    end: int


class Tokenizer:
    """Applies the text options. `split` is the user's own function from a text to its words.

    With `punctuation`, the default pattern also makes a term of each punctuation mark and symbol.
    """

    def __init__(
        self, settings: Settings, split: Callable[[str], Iterable[str]] | None = None, *, punctuation: bool = False
    ) -> None:
        self.settings = settings
        self._split = split
        self._is_default = split is None and settings.token_pattern is None
        self._matcher = None
        if split is None and settings.token_pattern in (None, FORMAT_1_TOKEN):
            self._matcher = Matcher(
                settings.lowercase, punctuation, not self._is_default, han_is_chinese(settings.languages)
            )
        self._pattern = regex.compile(settings.token_pattern or "")
        if self._pattern.groups > 1:
            raise InputError(f"The token pattern {settings.token_pattern!r} has several groups; write them as (?:...).")
        if self._is_default:
            settings = replace(settings, stop_words=tuple(folded_spelling(word, True) for word in settings.stop_words))
        self._lexicon = Lexicon(settings, partial(self._words, limit=TimeLimit()))

    def encode(self, texts: Sequence[str], n_jobs: int | None = -1) -> Tokens:
        """Every text's terms, with their vectors if the edges are weighted by them."""
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        characters = offsets_of(lengths)
        if characters[-1] > LONGEST_TEXT and (longest := lengths.max()) > LONGEST_TEXT:
            row = lengths.argmax() + 1
            raise InputError(f"Text {row} has {longest:,} characters; the limit is {LONGEST_TEXT:,}. Split it.")
        is_scanned = characters[-1] >= _WORTH_SCANNING
        # Where nothing else touches the texts, the scanner is the quicker at finding the few that need a repair.
        is_raw = not (self.settings.cleans or self.settings.boundary == "sentence")
        if not (is_raw and is_scanned):
            limit = TimeLimit()
            texts = [self._prepared(self._clean(text, limit)) for text in texts]
        if self._matcher and is_scanned:
            from graphwords.text.scanner import scan

            words = scan(texts, characters, self._matcher, n_jobs, repair=is_raw and self._is_default)
        else:
            words = self._match(texts, lengths.tolist())
        tokens = self._lexicon.apply(words)[0]
        if self.settings.embeddings:
            from graphwords.text.embeddings import word_vectors

            tokens = replace(tokens, vectors=word_vectors(self.settings.embeddings, tokens.terms))
        return tokens

    def terms(self, typed: str) -> list[str]:
        """The terms of something that a person typed, in order. It is not cleaned, and no kernel is loaded."""
        typed = repaired(typed) if self._is_default else typed
        tokens = self._lexicon.apply(self._match([typed], [len(typed)]))[0]
        return [tokens.terms[term] for term in tokens.ids.tolist() if term != BREAK]

    def spans(self, text: str) -> tuple[str, list[Span]]:
        """The cleaned text, and the tokens that `encode` gives with their places in it. No kernel is loaded."""
        shown = self.clean(text)
        searched = self._prepared(shown)
        if self._matcher:
            places = self._matcher.places(searched)
            places = places_as_written(shown, places) if self._is_default else places
            tokens = self._match([searched], [len(searched)])
        else:
            searched = standard_spelling(searched, self.settings.lowercase)
            shown = shown if len(shown) == len(searched) else searched
            places, start, limit = [], 0, TimeLimit()
            for column in searched.split(COLUMN_BREAK):
                found = limit.run("--token-pattern", self._pattern.pattern, self._places, column)
                places += [(start + left, start + right) for left, right in found if right > left]
                start += len(column) + 1
                places.append((start - 1, start))
            places.pop()
            ids, words = number_words([searched[left:right] for left, right in places])
            tokens = Tokens(ids, offsets_of([len(ids)]), words)
        tokens, first, last = self._lexicon.apply(tokens, places=True)
        if first is not None and last is not None:
            places = [(places[left][0], places[right][1]) for left, right in zip(first, last, strict=True)]
        names = [*tokens.terms, None]
        return shown, [Span(names[term], *place) for term, place in zip(tokens.ids.tolist(), places, strict=True)]

    def clean(self, text: str) -> str:
        """The text without its markup and stripped passages."""
        return self._clean(text, TimeLimit())

    def _clean(self, text: str, limit: TimeLimit) -> str:
        return clean(text, self.settings, limit) if self.settings.cleans else text

    def _places(self, text: str, timeout: float) -> list[tuple[int, int]]:
        return [match.span(self._pattern.groups) for match in self._pattern.finditer(text, timeout=timeout)]

    def _prepared(self, text: str) -> str:
        text = repaired(text) if self._is_default else text
        if self.settings.boundary == "sentence":
            return (SENTENCE_END if self._is_default else PLAIN_SENTENCE_END).sub(COLUMN_BREAK, text)
        return text

    def _words(self, text: str, limit: TimeLimit) -> list[str]:
        if self._matcher:
            return self._matcher.words(text)
        # As in scikit-learn, a pattern or function of the user's sees the text already in lower case.
        words: list[str] = []
        for column in standard_spelling(text, self.settings.lowercase).split(COLUMN_BREAK):
            if self._split:
                words += filter(None, self._split(column))
            else:
                words += filter(
                    None, limit.run("--token-pattern", self._pattern.pattern, self._pattern.findall, column)
                )
            words.append(COLUMN_BREAK)
        return words[:-1]

    def _match(self, texts: Sequence[str], lengths: list[int]) -> Tokens:
        sizes: list[int] = []
        parts, limit = [], TimeLimit()
        for first, last in chunks(offsets_of(lengths), _MATCH_CHARACTERS):
            words = [self._words(text, limit) for text in texts[first:last]]
            sizes += map(len, words)
            parts.append(number_words(list(chain.from_iterable(words))))
        if len(parts) == 1:
            return Tokens(parts[0][0], offsets_of(sizes), parts[0][1])
        merged, distinct = number_words([word for _, words in parts for word in words])
        shares = np.split(merged, offsets_of([len(words) for _, words in parts])[1:-1])
        ids = np.concatenate([renumber(ids, share) for (ids, _), share in zip(parts, shares, strict=True)])
        return Tokens(ids, offsets_of(sizes), distinct)

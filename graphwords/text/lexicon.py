"""From words to terms: stems or lemmas, synonyms, phrases and stop words, worked out once for each distinct word."""

from collections.abc import Callable
from itertools import compress

import numpy as np
import regex

from graphwords.languages import dictionary_code, drops_negation, function_words, has_stemmer
from graphwords.settings import Settings
from graphwords.text.rules import LONGEST_TERM, is_address, standard_spelling
from graphwords.text.tokens import BREAK, Tokens, number_words, renumber

_GONE = BREAK - 1
_ELISIONS = {
    "french": regex.compile(r"(?i)^(?:[cdjlmst]|(?:jus|lors|puis|quoi)?qu)'(?=.)"),
    "italian": regex.compile(r"(?i)^(?:[cdl]|un|(?:a|da|de|ne|su|que)ll|quest)'(?=.)"),
}
_PLAIN_WORD = regex.compile(r"[\p{L}\p{M}]+(?:[-\u200c][\p{L}\p{M}]+)*")
# Common English words that the dictionary gets wrong: it makes `worse` a form of `wrong`.
_ENGLISH_LEMMAS = {"gone": "go"} | {
    word: word
    for word in (
        "aids", "best", "better", "bs", "capita", "cs", "customs", "glasses", "goods", "las", "later", "media", "pls",
        "shorts", "trivia", "united", "wifi", "windows", "worse", "worst",
    )
}  # fmt: skip


class Lexicon:
    """The word-level options of some settings. `split` gives the words of a synonym or phrase."""

    def __init__(self, settings: Settings, split: Callable[[str], list[str]]) -> None:
        self._settings = settings
        self._stop_words = {standard_spelling(word, lowercase=True) for word in settings.stop_words}
        # The words that are replaced, as stems, and the term and real words that replace them.
        self._replacements: dict[tuple[str, ...], tuple[str, str]] = {}
        for group in (*((phrase,) for phrase in settings.phrases), *settings.synonyms):
            entries = [words for words in map(split, group) if words]
            for place, words in enumerate(entries):
                key = tuple(self.stems(words))
                if place or key not in self._replacements:
                    self._replacements[key] = " ".join(self.stems(entries[0])), " ".join(entries[0])
        self._follow_chains()
        self._changes_words = bool(
            settings.stem or settings.lemma or self._replacements or settings.language in _ELISIONS
        )

    def apply(self, words: Tokens, places: bool = False) -> tuple[Tokens, np.ndarray | None, np.ndarray | None]:
        """The terms and, if `places` are wanted and terms are not just the words, each one's first and last word."""
        are_short = (words.longest or max(map(len, words.terms), default=0)) <= LONGEST_TERM
        if are_short and not (self._changes_words or self._stop_words):
            return words, None, None
        too_long = np.fromiter(map(len, words.terms), np.int64, len(words.terms)) > LONGEST_TERM
        dropped = too_long.copy()
        if self._stop_words:
            dropped |= np.array([word.lower() in self._stop_words for word in words.terms], bool)
        if not (self._changes_words or places):
            return _without(words, dropped, too_long), None, None
        stems = self.stems(words.terms)
        replacements = list(dict.fromkeys(self._replacements.values()))
        entries, lengths = self._replace(words, stems, {pair: len(stems) + i for i, pair in enumerate(replacements)})
        too_long, dropped = (np.pad(marks, (0, len(replacements) + 1)) for marks in (too_long, dropped))
        first = np.flatnonzero((lengths > 0) & ~dropped[entries])
        overlong = int(too_long[entries].sum())
        entries, offsets = entries[first], np.searchsorted(first, words.offsets)
        used = np.flatnonzero(np.bincount(entries + 1)[1:])

        def named(names: list[str]) -> tuple[np.ndarray, np.ndarray, list[str]]:
            new_ids = np.zeros(len(names), np.int32)
            new_ids[used], distinct = number_words([names[entry] for entry in used.tolist()])
            return renumber(entries, new_ids), offsets, distinct

        forms = None
        if self._settings.stem:
            forms = Tokens(*named(self._without_elisions(words.terms) + [shown for _, shown in replacements]))
        terms = Tokens(*named(stems + [term for term, _ in replacements]), overlong, forms)
        return terms, first, first + lengths[first] - 1

    def _replace(
        self, words: Tokens, stems: list[str], entry_of: dict[tuple[str, str], int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each token's entry (a word, or a replacement after them) and how many words it takes: 0 inside a phrase."""
        single = {key[0]: entry_of[pair] for key, pair in self._replacements.items() if len(key) == 1}
        entries = renumber(words.ids, np.array([single.get(stem, word) for word, stem in enumerate(stems)]))
        lengths = np.ones(len(entries), np.int16)
        phrases = [key for key in self._replacements if len(key) > 1]
        if not phrases:
            return entries, lengths
        openers, seconds = ({key[place] for key in phrases} for place in (0, 1))
        opens, follows = (np.array([stem in among for stem in stems] + [False]) for among in (openers, seconds))
        starts = np.flatnonzero(opens[words.ids[:-1]] & follows[words.ids[1:]])
        ends = words.offsets[np.searchsorted(words.offsets, starts, side="right")]
        longest = max(map(len, phrases))
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            ahead = words.ids[start : min(end, start + longest)].tolist() if lengths[start] else []
            key = tuple("" if word == BREAK else stems[word] for word in ahead)
            while len(key) > 1 and key not in self._replacements:
                key = key[:-1]
            if len(key) > 1:
                entries[start] = entry_of[self._replacements[key]]
                lengths[start : start + len(key)] = 0
                lengths[start] = len(key)
        return entries, lengths

    def _follow_chains(self) -> None:
        """With `fee` for `charge` and `price` for `fee`, all three are `price`."""
        for key, pair in self._replacements.items():
            seen = {pair}
            while (further := self._replacements.get(tuple(pair[0].split(" ")), pair)) not in seen:
                seen.add(pair := further)
            self._replacements[key] = pair

    def _without_elisions(self, words: list[str]) -> list[str]:
        elision = _ELISIONS.get(self._settings.language)
        return [elision.sub("", word) if "'" in word else word for word in words] if elision else words

    def stems(self, words: list[str]) -> list[str]:
        """Each word as its stem or lemma, if the settings ask for one."""
        words = self._without_elisions(words)
        settings = self._settings
        if not (settings.stem or settings.lemma):
            return words
        # Function words and negators stay apart from content words: `willing` must not be hidden as `will`.
        whole = settings.negators.union(*map(function_words, settings.languages))
        stems = _snowball_stems(words, settings) if settings.stem else _lemmas(words, settings)
        keeps_addresses = settings.token_pattern is None
        return [
            word
            if not stem or word.lower() in whole or stem.lower() in whole or (keeps_addresses and is_address(word))
            else stem
            for word, stem in zip(words, stems, strict=True)
        ]


def _without(words: Tokens, dropped: np.ndarray, too_long: np.ndarray) -> Tokens:
    """Where words are only left out, the others need no sorting again."""
    ids = renumber(words.ids, np.where(dropped, _GONE, np.cumsum(~dropped) - 1))
    gone = np.flatnonzero(ids == _GONE)
    terms, overlong = list(compress(words.terms, (~dropped).tolist())), int(too_long[words.ids[gone]].sum())
    return Tokens(np.delete(ids, gone), words.offsets - np.searchsorted(gone, words.offsets), terms, overlong)


def _snowball_stems(words: list[str], settings: Settings) -> list[str]:
    import snowballstemmer

    language = next(filter(has_stemmer, settings.languages), None)
    return snowballstemmer.stemmer(language).stemWords(words) if language else words


def _lemmas(words: list[str], settings: Settings) -> list[str]:
    import simplemma

    codes = tuple(filter(None, map(dictionary_code, settings.languages)))
    corrected = _ENGLISH_LEMMAS if "en" in codes else {}

    def lemma(word: str) -> str:
        if len(word) > LONGEST_TERM or not _PLAIN_WORD.fullmatch(word):
            return word
        found = corrected.get(word.lower()) or simplemma.lemmatize(word, codes)
        if codes[0] == "de" and found.endswith(("en", "eln", "ern")):
            # Only by its capital is `Haus` a noun, and no form of the verb `hausen`.
            found = simplemma.lemmatize(word.capitalize(), codes)
        found = standard_spelling(found, lowercase=True)
        if found == word.lower() or not _PLAIN_WORD.fullmatch(found):
            return word
        if drops_negation(word.lower(), found, settings.languages):
            return word
        return found.capitalize() if word[0].isupper() else found

    return list(map(lemma, words))

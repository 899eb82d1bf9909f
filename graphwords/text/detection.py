"""Recognising the languages of a corpus.

py3langid names a text's language, and function words or a script must bear it out, since on a few words it often errs.
Its model takes most of a second to load, so it is only asked about texts that are not plainly in an expected language.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import regex

from graphwords.languages import LANGUAGES, OTHER, function_words, negators

LEAST_SHARE = 0.1  # of the documents, for a language to count
_LEAST_WORDS = 3  # the distinct function words that bear a language out
_CHARACTERS = 600  # of each text
_SURE = 0.9
_NOISE = regex.compile(r"(?<![!-~])[!-~]*(?:://|@|www\.)[!-~]*|&#?\w+;")
_WORD = regex.compile(r"(?V1)[\p{Han}\p{Hiragana}]|[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}]]{2,}(?:'\p{L}+)?")
_NOT_LATIN = regex.compile(r"(?V1)[\p{L}--\p{Latin}--\p{Common}]")
# Near relatives, which the model cannot tell apart on short texts.
_RELATIVES = {
    "ms": "id", "nn": "no", "bs": "hr", "wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "hbo": "he", "grc": "el",
    "pcm": "en",
}  # fmt: skip


def recognise(texts: Sequence[str], expected: Sequence[str] = ("english",)) -> list[str]:
    """The languages that have a real share of some texts, the commonest first. With too little to go on, none."""
    groups: dict[str, list[str]] = defaultdict(list)
    texts = [text for text in map(_prose, texts) if _WORD.search(text)]
    least = LEAST_SHARE * len(texts)
    unsure: list[str] = []
    for text in texts:
        hits = _hits(text)
        best = max(expected, key=hits.__getitem__)
        is_plain = hits[best] == max(hits.values(), default=1) and not (best == "english" and _is_other_script(text))
        (groups[best] if is_plain else unsure).append(text)
    if len(unsure) >= least and _has_evidence(" ".join(unsure)):
        for text in unsure:
            if language := _language_of(text):
                groups[language].append(text)
    sizes: Counter[str] = Counter()
    found = {name: _hits(" ".join(group)) for name, group in groups.items()}
    for language in sorted(groups, key=lambda name: (found[name][name] < _LEAST_WORDS, -len(groups[name]), name)):
        pooled, hits = " ".join(groups[language]), found[language]
        # Some Spanish texts pass for Galician, and Spanish function words cover them as well.
        kin = next((name for name in sizes if hits[name] >= max(0.8 * hits[language], _LEAST_WORDS)), None)
        if not kin or _is_other_script(pooled):
            kin = next((name for name in sizes if _passes_for(groups, language, name)), None)
        if kin:
            sizes[kin] += len(groups[language])
        elif language in (*expected, OTHER) or hits[language] >= _LEAST_WORDS or _is_other_script(pooled):
            sizes[language] += len(groups[language])
    if "indonesian" in sizes and _is_malay(groups["indonesian"], expected):
        sizes["malay"] += sizes.pop("indonesian")
    return [language for language, size in sizes.most_common() if size >= least]


def shared_words(texts: Sequence[str], languages: Sequence[str]) -> tuple[str, ...]:
    """The function words of the other languages that texts in the main one use too, as English does `war`.

    They must be a real share of the word's texts, or one English `die` would put the German article atop rankings.
    """
    main, *others = languages
    foreign = frozenset().union(*map(function_words, others)) - function_words(main)
    in_main: Counter[str] = Counter()
    in_all: Counter[str] = Counter()
    for text in map(_prose, texts):
        hits, found = _hits(text), foreign.intersection(_WORD.findall(text))
        in_all.update(found)
        # A single foreign function word may be the very word in question.
        if hits[main] >= max(1, *(hits[other] for other in others)):
            in_main.update(word for word in found if word.isascii() or _is_other_script(word) == _is_other_script(text))
    return tuple(sorted(word for word, count in in_main.items() if count >= LEAST_SHARE * in_all[word]))


def _is_malay(texts: list[str], expected: Sequence[str]) -> bool:
    """The model tells it from Indonesian on many texts together, though not on each."""
    return "indonesian" not in expected and ("malay" in expected or _model().classify(" ".join(texts))[0] == "ms")


def _passes_for(groups: dict[str, list[str]], language: str, other: str) -> bool:
    """Whether a group is only short texts of another in its script: `No funciona` is not English."""
    script = _script(groups[language])
    if script != _script(groups[other]) or (script == "LATIN" and language != "english"):
        return False
    return 3 * sum(hits[language] > hits[other] for hits in map(_hits, groups[language])) < len(groups[language])


def _script(texts: list[str]) -> str:
    letter = Counter(filter(str.isalpha, "".join(texts[:50]))).most_common(1)
    script = unicodedata.name(letter[0][0], "").partition(" ")[0] if letter else ""
    return "CJK" if script.startswith(("HIRAGANA", "KATAKANA")) else script


def _prose(text: str) -> str:
    return _NOISE.sub(" ", text[:_CHARACTERS]).lower().replace("’", "'")


def _hits(text: str) -> Counter[str]:
    """How many distinct function words and negators of each language a text holds."""
    index = _index()
    return Counter(language for word in set(_WORD.findall(text)) for language in index.get(word, ()))


def _is_other_script(text: str) -> bool:
    return not text.isascii() and len(_NOT_LATIN.findall(text)) > 0.3 * sum(map(str.isalpha, text))


def _has_evidence(text: str) -> bool:
    return not text.isascii() or max(_hits(text).values(), default=0) >= _LEAST_WORDS


def _language_of(text: str) -> str | None:
    code, probability = _model().classify(text)
    language, hits = LANGUAGES.get(_RELATIVES.get(code, code), OTHER), _hits(text)
    if _is_other_script(text):
        return language
    if language == OTHER:
        return OTHER if probability >= _SURE and not text.isascii() else None
    is_borne_out = hits[language] > hits["english"] or probability >= _SURE
    return language if language == "english" or is_borne_out else None


@cache
def _index() -> dict[str, list[str]]:
    index = defaultdict(list)
    for language in LANGUAGES.values():
        for word in function_words(language) | negators(language):
            index[word].append(language)
    return dict(index)


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

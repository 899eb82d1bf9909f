"""The languages that have word lists, and those lists."""

import re
import tomllib
from functools import cache
from pathlib import Path

LANGUAGES = {
    "af": "afrikaans", "ar": "arabic", "bg": "bulgarian", "ca": "catalan", "cs": "czech", "da": "danish",
    "de": "german", "el": "greek", "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian",
    "eu": "basque", "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "gl": "galician",
    "he": "hebrew", "hi": "hindi", "hr": "croatian", "hu": "hungarian", "hy": "armenian", "id": "indonesian",
    "it": "italian", "ja": "japanese", "ko": "korean", "lv": "latvian", "ms": "malay", "nl": "dutch",
    "no": "norwegian", "pl": "polish", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sk": "slovak",
    "sl": "slovenian", "sv": "swedish", "sw": "swahili", "th": "thai", "tl": "tagalog", "tr": "turkish",
    "uk": "ukrainian", "vi": "vietnamese", "zh": "chinese",
}  # fmt: skip
OTHER = "other"  # any language with no lists
CODES = {name: code for code, name in LANGUAGES.items()}
WORD_LISTS = Path(__file__).parent / "text" / "function_words"
_DICTIONARY_CODES = {"croatian": "hbs", "norwegian": "nb"}
_NO_DICTIONARY = {"afrikaans", "basque", "chinese", "japanese", "korean", "thai", "vietnamese", OTHER}
# The stopwords-iso list for Malay holds the nouns of business news, and Indonesian has the same function words.
_SHARED_LISTS = {"malay": "indonesian"}
# Where a date is cut into numbers and units, its year would pair with every word near it.
_YEARS = dict.fromkeys(("chinese", "japanese"), frozenset(map(str, range(1900, 2100))))
# Where a language negates inside a word.
_NEGATING_PARTS = {
    **dict.fromkeys(("croatian", "czech", "latvian", "slovak", "slovenian"), "^ne"),
    **dict.fromkeys(("bulgarian", "russian", "ukrainian"), "^не"),
    "persian": "^ن",
    "polish": "^nie",
    "turkish": "(?<=..)(?:m[ae](?!k)|m[ıiuü]yor|s[ıiuü]z)",
}


def language_named(name: str) -> str:
    """The language of a name, a code or a locale such as pt-BR."""
    name = name.strip().lower()
    code = name.replace("_", "-").partition("-")[0]
    return LANGUAGES.get("no" if code in ("nb", "nn") else code, name)


@cache
def function_words(language: str) -> frozenset[str]:
    """The words that rankings hide by default. Negators are not among them."""
    language = _SHARED_LISTS.get(language, language)
    if language not in _corrections():
        return _own_list(WORD_LISTS, language)
    import stopwordsiso

    listed = {word for word in stopwordsiso.stopwords(CODES[language]) if " " not in word and not word.isdigit()}
    listed.update(_corrected(language, "added"), _YEARS.get(language, ()))
    return frozenset(listed) - _corrected(language, "visible") - negators(language)


@cache
def negators(language: str) -> frozenset[str]:
    language = _SHARED_LISTS.get(language, language)
    if language not in _corrections():
        return _own_list(WORD_LISTS / "negators", language)
    return _corrected(language, "negators")


def drops_negation(word: str, lemma: str, languages: tuple[str, ...]) -> bool:
    """Whether a lemma lacks the part that negates a word, as `fungovat` does for the Czech `nefunguje`."""
    parts = filter(None, map(_NEGATING_PARTS.get, languages))
    return any(len(re.findall(part, word)) > len(re.findall(part, lemma)) for part in parts)


def has_stemmer(language: str) -> bool:
    import snowballstemmer

    return language in snowballstemmer.algorithms()


def dictionary_code(language: str) -> str | None:
    """simplemma's name for a language, if it has a dictionary."""
    return None if language in _NO_DICTIONARY else _DICTIONARY_CODES.get(language, CODES[language])


def _own_list(folder: Path, language: str) -> frozenset[str]:
    return frozenset(() if language == OTHER else (folder / f"{language}.txt").read_text(encoding="utf-8").split())


def _corrected(language: str, kind: str) -> frozenset[str]:
    return frozenset(_corrections()[language].get(kind, "").split())


@cache
def _corrections() -> dict[str, dict[str, str]]:
    return tomllib.loads((WORD_LISTS / "corrections.toml").read_text(encoding="utf-8"))


@cache
def verdict_words() -> dict[str, int]:
    """English words of praise, as 1, and of complaint, as -1."""
    lists = {sign: WORD_LISTS / "verdicts" / f"{name}.txt" for name, sign in (("praise", 1), ("complaint", -1))}
    lines = [(sign, line) for sign, path in lists.items() for line in path.read_text(encoding="utf-8").splitlines()]
    return {word: sign for sign, line in lines if not line.startswith("# ") for word in line.split()}

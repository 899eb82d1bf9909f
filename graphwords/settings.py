"""The text and graph options that are stored with a corpus or a model."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any

import regex

from graphwords.errors import InputError
from graphwords.languages import (
    LANGUAGES,
    OTHER,
    WORD_LISTS,
    dictionary_code,
    function_words,
    has_stemmer,
    language_named,
    negators,
)
from graphwords.patterns import check_pattern

COLUMN_BREAK = "\x1e"
CENTRALITIES = ("degree", "in_degree", "out_degree", "pagerank", "closeness")
RANKED = ("degree", "pagerank", "closeness")
SCOPES = ("document", "label", "collection")
ENGINES = ("auto", "gds", "local")
SCHEMES = ("tf", "tf-idf", "tw", "tw-idf", "rw-idf", "tw-icw", "tw-icw-lw")
CLASSIFIERS = ("svm", "nb", "rocchio", "knn", "fused")
BOUNDARIES = ("document", "sentence")
EDGE_WEIGHTS = ("count", "embedding")


@dataclass(frozen=True)
class Settings:
    """How texts become graphs. Word lists are held by value, so that stored settings need no file."""

    window: int = 3
    directed: bool = False
    boundary: str = "document"
    edge_weight: str | None = None
    embeddings: str | None = None
    lowercase: bool = True
    token_pattern: str | None = None
    stop_words: tuple[str, ...] = ()
    stem: bool = False
    synonyms: tuple[tuple[str, ...], ...] = ()  # in each group the first word stands for the others
    phrases: tuple[str, ...] = ()
    html: bool = False
    strip: tuple[str, ...] = ()
    language: str = "english"  # the main one; see `languages`
    other_languages: tuple[str, ...] = ()
    shared_words: tuple[str, ...] = ()  # function words of the other languages that are words of the main one too
    lemma: bool = False
    strip_repeated: tuple[str, ...] = ()  # the passages that were found

    def __post_init__(self) -> None:
        if not isinstance(self.window, Integral) or not 2 <= self.window < 2**31:
            raise InputError(f"The window must be a whole number of at least 2, not {self.window!r}.")
        choose("boundary", self.boundary, BOUNDARIES)
        choose("edge weight", self.edge_weight, (None, *EDGE_WEIGHTS))
        for language in self.languages:
            choose("language", language, [*sorted(LANGUAGES.values()), OTHER])
        if self.edge_weight == "embedding" and not self.embeddings:
            raise InputError("Embedding edge weights need vectors: give --embeddings a file or a hub model's name.")
        if self.embeddings and self.edge_weight != "embedding":
            raise InputError("--embeddings is only used with --edge-weight embedding; add that, or leave it out.")
        for pattern in filter(None, (self.token_pattern, *self.strip)):
            check_pattern(pattern)

    @property
    def languages(self) -> tuple[str, ...]:
        """The names of the languages, the main one first. An English corpus has `("english",)`."""
        return (self.language, *self.other_languages)

    @property
    def cleans(self) -> bool:
        """Whether markup or passages are taken out of a text before it is cut."""
        return bool(self.html or self.strip or self.strip_repeated)

    @property
    def function_words(self) -> frozenset[str]:
        """The words that rankings hide by default, in all the languages."""
        others = frozenset[str]().union(*map(function_words, self.other_languages)) - self.negators
        return function_words(self.language) | others.difference(self.shared_words)

    @property
    def negators(self) -> frozenset[str]:
        return frozenset[str]().union(*map(negators, self.languages))

    @classmethod
    def from_options(cls, **options: Any) -> "Settings":
        """Settings from options as people give them; see `changed`."""
        return cls().changed(**options)

    def changed(self, **options: Any) -> "Settings":
        """A copy with these options. None means unchanged, and a word list may be a file's path."""
        given = {name: value for name, value in options.items() if value is not None}
        if "keep_case" in given:
            given["lowercase"] = not given.pop("keep_case")
        if unknown := sorted(given.keys() - set(TEXT_OPTIONS)):
            raise InputError(f"There is no option {unknown[0]!r}.")
        if "embeddings" in given:
            source = Path(given["embeddings"])
            given["embeddings"] = str(source.resolve()) if source.is_file() else str(given["embeddings"])
            given.setdefault("edge_weight", "embedding")
        if given.get("edge_weight") in ("none", "count"):
            given.setdefault("embeddings", None)
        if given.get("stem") and given.get("lemma"):
            raise InputError("--stem and --lemma are two ways to merge the forms of a word; choose one.")
        if given.get("stem") or given.get("lemma"):
            given = {"stem": False, "lemma": False} | given
        if "language" in given and (languages := _languages(given.pop("language"))) != self.languages:
            given |= {"language": languages[0], "other_languages": languages[1:], "shared_words": ()}
        changed = replace(self, **{name: _CLEANERS.get(name, _same)(value) for name, value in given.items()})
        changed._check_word_forms()
        return changed

    def _check_word_forms(self) -> None:
        if not (self.stem or self.lemma):
            return
        can = {"stem": any(map(has_stemmer, self.languages)), "lemma": any(map(dictionary_code, self.languages))}
        asked, other = ("stem", "lemma") if self.stem else ("lemma", "stem")
        if not can[asked]:
            language = "this language" if self.language == OTHER else self.language.title()
            way_out = f"use --{other}" if can[other] else "leave it out"
            raise InputError(f"--{asked} does not know the word forms of {language}; {way_out}.")

    def to_options(self) -> dict[str, Any]:
        """The estimators' keywords for these settings, less the empty lists."""
        options = {name: getattr(self, name) for name in TEXT_OPTIONS} | {"language": ",".join(self.languages)}
        return {name: value for name, value in options.items() if value != ()}

    def overridden(self, **options: Any) -> "Settings":
        """As `changed`, but None turns off an option that it turns off in `GraphVectorizer`."""
        unset = {name for name, value in options.items() if value is None}
        off = {field.name: field.default for field in fields(self) if field.default in (None, ())}
        if "edge_weight" in unset or ("embeddings" in unset and self.embeddings):
            unset |= {"edge_weight", "embeddings"}
        return replace(self, **{name: off[name] for name in unset & off.keys()}).changed(**options)

    def properties(self, centrality: str) -> list[str]:
        """The node properties that hold a centrality."""
        if centrality != "degree":
            return [centrality]
        sides = ("", "in_", "out_") if self.directed else ("",)
        return [side + kind for kind in ("degree", "strength")[: 1 + bool(self.edge_weight)] for side in sides]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, which `from_dict` reads back."""
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Settings":
        """The settings that `to_dict` gave. No value is taken for a path, so no file is opened."""
        return cls(**{name: _frozen(value) for name, value in stored.items()})


TEXT_OPTIONS = tuple(field.name for field in fields(Settings) if field.name not in ("other_languages", "shared_words"))


def choose(what: str, value: Any, choices: Iterable[Any]) -> None:
    """Refuse a value that is not among the choices."""
    choices = list(choices)
    if value not in choices:
        raise InputError(f"The {what} cannot be {value!r}; choose one of {', '.join(map(str, choices))}.")


@cache
def fillers(language: str) -> frozenset[str]:
    """Words that are not function words, and yet name no subject. Only English has a list."""
    lines = read_word_list(WORD_LISTS / "fillers" / "english.txt") if language == "english" else []
    return frozenset(" ".join(lines).split())


def read_word_list(source: str | os.PathLike[str] | Iterable[str]) -> list[str]:
    """The lines of a UTF-8 file, or the strings of a collection, trimmed and without the blank ones."""
    if isinstance(source, (str, os.PathLike)) and source != "":
        try:
            source = Path(path := source).read_text(encoding="utf-8-sig").splitlines()
        except OSError as error:
            raise InputError(f"Cannot read the word list {source}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise InputError(f"The word list {source} is not UTF-8; save it as UTF-8.") from None
        if not any(map(str.strip, source)) or "\0" in source[0]:
            raise InputError(f"The word list {path} is empty or not UTF-8; save it as UTF-8, an entry on each line.")
        source = [line for line in source if not line.startswith(("# ", "sep="))]
    return [line.strip() for line in source if line.strip()]


def _cells(line: str, separators: str) -> list[str]:
    return [cell for cell in (part.strip().strip('"') for part in regex.split(separators, line)) if cell]


def _stop_words(source: Any) -> tuple[str, ...]:
    if isinstance(source, str) and source in LANGUAGES.values():
        return tuple(sorted(function_words(source)))
    lines = read_word_list(source)
    if isinstance(source, (str, os.PathLike)):
        lines = [word for line in lines for word in _cells(line, r"[\s,;]+") or [line]]
    return tuple(sorted(set(lines)))


def _synonyms(source: Any) -> tuple[tuple[str, ...], ...]:
    if isinstance(source, Mapping):
        # {"cost": "price"} reads as a replacement, {"price": ["cost", "fee"]} as a group.
        return tuple((to, word) if isinstance(to, str) else (word, *to) for word, to in source.items())
    lines = read_word_list(source) if isinstance(source, (str, os.PathLike)) else source
    groups = tuple(tuple(_cells(line, r"[,;\t=:]") if isinstance(line, str) else line) for line in lines)
    if alone := next((group for group in groups if len(group) == 1), None):
        raise InputError(f"The synonym line {alone[0]!r} has one entry; separate words by commas: price, cost.")
    return groups


def _phrases(source: Any) -> tuple[str, ...]:
    rows = [regex.split(r"[,;\t]", line) for line in read_word_list(source)]
    # What `pairs --format csv` writes can be used as it is; with no such header, every cell is a phrase.
    for index, row in enumerate(rows):
        if "pair" in (header := [cell.strip(' "').lower() for cell in row]):
            rows = [cells[header.index("pair") :][:1] for cells in rows[index + 1 :]]
            break
    return tuple(sorted({cell.strip(' "') for row in rows for cell in row} - {""}))


def _languages(names: Any) -> tuple[str, ...]:
    listed = names if isinstance(names, (list, tuple)) else str(names).split(",")
    return tuple(dict.fromkeys(language_named(str(name)) for name in listed or [""]))


def _passages(passages: Any) -> tuple[str, ...]:
    if passages is True or isinstance(passages, str):
        raise InputError(
            "Repeated text is found by a load, or by a command that reads its files on one machine. "
            "Here strip_repeated takes a list of passages, and --strip a pattern."
        )
    return tuple(passages or ())


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, (list, tuple)) else value


def _same(value: Any) -> Any:
    return value


_CLEANERS: dict[str, Callable[[Any], Any]] = {
    "window": lambda window: int(window) if isinstance(window, Integral) else window,
    "edge_weight": lambda name: None if name == "none" else name,
    "token_pattern": lambda pattern: getattr(pattern, "pattern", pattern) or None,
    "stop_words": _stop_words,
    "synonyms": _synonyms,
    "phrases": _phrases,
    "strip": lambda patterns: tuple(filter(None, [patterns] if isinstance(patterns, str) else patterns)),
    "strip_repeated": _passages,
}

"""The settings that depend on the texts, which are the languages and the repeated passages, and notes about them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from graphwords.languages import OTHER
from graphwords.patterns import TimeLimit
from graphwords.settings import COLUMN_BREAK, Settings
from graphwords.text.cleaning import clean
from graphwords.text.detection import recognise, shared_words
from graphwords.text.repeated import QUOTES, find_repeated, still_held, without_quotes, without_repeated
from graphwords.text.sample import sample

AUTO = "auto"
# The most texts and characters that each job looks at.
_LANGUAGE_SAMPLE = (500, 2_000_000)
_NOTE_SAMPLE = (1_500, 500_000)
_LARGE_SAMPLE = (20_000, 10_000_000)
# The share of the documents that must hold a passage for it to be pointed out, and to be removed.
_NOTED_SHARE = 0.02
_REMOVED_SHARE = 0.005


def plain_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options less those that ask for a look at the texts."""
    asking = {"language": _asks_for_language(options), "strip_repeated": options.get("strip_repeated") is True}
    return {name: value for name, value in options.items() if not asking.get(name)}


def settings_for(
    texts: Sequence[str], options: Mapping[str, Any], stored: Settings | None = None
) -> tuple[Settings, list[str]]:
    """The settings that options give for these texts, and sentences on what was found.

    With no `stored` settings to start from, the language is recognised unless an option names it.
    """
    plain, notes = plain_options(options), []
    is_open = _asks_for_language(options) or (stored is None and not options.get("language"))
    # Whether there is a stemmer or a dictionary can only be checked once the language is known.
    settings = (stored or Settings()).changed(**plain | ({"language": "english"} if is_open else {}))
    if options.get("strip_repeated") is True:
        chosen = _cleaned(texts, _LARGE_SAMPLE, replace(settings, strip_repeated=()))
        settings = replace(settings, strip_repeated=(QUOTES, *find_repeated(chosen, _REMOVED_SHARE)))
        notes.append(_removal_note(settings.strip_repeated[1:]))
    if is_open:
        found = recognise(_cleaned(texts, _LANGUAGE_SAMPLE, settings))
        settings = settings.changed(language=found or "english")
        notes.append(_language_note(found))
    if settings.other_languages and (is_open or options.get("language")):
        shared = shared_words(_cleaned(texts, _LARGE_SAMPLE, settings), settings.languages)
        settings = replace(settings, shared_words=shared)
        if shared:
            words = ", ".join(shared[:10]) + ", ..." * (len(shared) > 10)
            notes.append(f"These stay visible, since the {_named([settings.language])} texts use them too: {words}.")
    return settings, notes


def new_language_notes(texts: Sequence[str], settings: Settings) -> list[str]:
    """A sentence if texts that join a corpus bring a language of their own."""
    found = recognise(_cleaned(texts, _LANGUAGE_SAMPLE, settings), settings.languages)
    new = [language for language in found if language not in (*settings.languages, OTHER)]
    if not new:
        return []
    return [
        f"This load brings text in {_named(new)}, whose function words are not hidden. "
        f"`graphwords rebuild --language {','.join([*settings.languages, *new])}` hides them."
    ]


def repetition_notes(texts: Sequence[str], settings: Settings) -> list[str]:
    """Sentences on the repeated text that the settings leave in."""
    chosen, notes = _cleaned(texts, _NOTE_SAMPLE, settings), []
    columns = [text.split(COLUMN_BREAK) for text in chosen]
    way_out = "`graphwords rebuild --strip-repeated` leaves such text out."

    def counted(count: int) -> str:
        if len(chosen) == len(texts):
            return f"{count:,} documents"
        return f"About {int(float(f'{count * len(texts) / len(chosen):.2g}')):,} documents"

    if passages := find_repeated(chosen, _NOTED_SHARE):
        count = sum(any(without_repeated(part, (passages[0],)) != part for part in parts) for parts in columns)
        more = f", and {len(passages) - 1:,} more passage(s) are repeated" if passages[1:] else ""
        notes.append(f"{counted(count)} repeat {_excerpt(passages[0])}{more}. {way_out}")
    quoting = [found for parts in columns if (found := next(filter(None, map(_first_quote, parts)), None))]
    if not settings.strip_repeated and len(quoting) >= max(3, _NOTED_SHARE * len(chosen)):
        notes.append(f"{counted(len(quoting))} quote an earlier message, as in {_excerpt(quoting[0])}. {way_out}")
    return notes


def without_absent_passages(settings: Settings, texts: Sequence[str]) -> Settings:
    """Less the passages that no text holds, since one may be all that is left of a deleted document."""
    if not settings.strip_repeated:
        return settings
    unstripped, limit = replace(settings, strip_repeated=()), TimeLimit()
    cleaned = [clean(text, unstripped, limit) for text in texts]
    return replace(settings, strip_repeated=still_held(settings.strip_repeated, cleaned))


def _asks_for_language(options: Mapping[str, Any]) -> bool:
    return str(options.get("language")).lower() == AUTO


def _cleaned(texts: Sequence[str], size: tuple[int, int], settings: Settings) -> list[str]:
    limit = TimeLimit()
    return [clean(text, settings, limit) for text in sample(texts, *size)]


def _first_quote(text: str) -> str | None:
    kept = without_quotes(text)
    if kept == text or not kept.strip():
        return None
    same = next((place for place, pair in enumerate(zip(text, kept, strict=False)) if pair[0] != pair[1]), len(kept))
    return text[same:]


def _language_note(found: list[str]) -> str:
    if not found:
        return "The texts do not show their language, so English is assumed; --language names another."
    if found == [OTHER]:
        return "The texts are in a language with no list of function words; `graphwords hide` hides words."
    return f"The texts are in {_named(found)}; --language names another language."


def _removal_note(passages: Sequence[str]) -> str:
    if not passages:
        return "--strip-repeated leaves out quoted replies, and found no other repeated text."
    examples = " and ".join(map(_excerpt, passages[:2]))
    return f"--strip-repeated leaves out quoted replies and {len(passages):,} passage(s), such as {examples}."


def _named(languages: Sequence[str]) -> str:
    return " and ".join("another language" if name == OTHER else name.title() for name in languages)


def _excerpt(text: str) -> str:
    words = " ".join(text[:500].split())
    return repr(words if len(words) <= 70 else words[:67] + "...")

"""Words that are not function words, and yet name no subject."""

from functools import cache
from pathlib import Path

from graphwords.settings import read_word_list


@cache
def fillers(language: str) -> frozenset[str]:
    """Only English has a list."""
    if language != "english":
        return frozenset()
    return frozenset(" ".join(read_word_list(Path(__file__).with_name("english.txt"))).split())

"""Run the manual's console blocks on the demo's tickets, and write their output into the pages.

python -m tools.examples
"""

import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from math import isclose
from pathlib import Path
from unittest.mock import patch

import click

from graphwords.cli import main
from graphwords.db import ManagedServer
from tools.reference import DOCS

# These pages leave the tickets as they found them, so each also works by itself after `graphwords demo`.
LOOKUP = (
    "input", "formats", "store", "languages", "questions", "discovery", "topics", "rising", "codebook", "labels",
    "evaluation", "classifier", "servers", "scale",
)  # fmt: skip
_TUTORIAL_LOADS = 2  # blocks, which store the tickets and their topics
_BLOCK = re.compile(r"(?ms)^```console\n(.*?)^```")
_COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)")
# The encoder and the solvers round differently on another processor, which can move documents and reorder topics.
_INEXACT = re.compile(r"\b(topics?|rising|meaning|suggest|review|evaluate|predict|explain|documents|term)\b")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d]+")
_QUOTE = re.compile(r"(?s)“.*?”\s+\(\S+\)")
_AGREEMENT = 0.75


@dataclass(frozen=True)
class Example:
    page: Path
    command: str
    shown: str
    start: int  # of `shown`, in the page


class _Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


class _Notes(io.TextIOBase):
    """Writes to the same screen, but is no terminal, so that it gets no progress bars."""

    def __init__(self, screen: io.StringIO) -> None:
        self.screen = screen

    def write(self, text: str) -> int:
        return self.screen.write(text)


def blocks(name: str) -> list[list[Example]]:
    page = DOCS / f"{name}.md"
    text = page.read_text(encoding="utf-8")
    return [
        [Example(page, found[1], found[2], found.start(2)) for found in _COMMAND.finditer(text, *block.span(1))]
        for block in _BLOCK.finditer(text)
    ]


def run_all(db: Path) -> Iterator[tuple[Example, str]]:
    """Each example with what it prints in a terminal. The working directory and `db` must be empty."""
    tutorial = blocks("tutorial")
    lookup = [block for name in LOOKUP for block in blocks(name)]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with patch.dict(os.environ, GRAPHWORDS_DB=str(db), COLUMNS="100", TERM="xterm", PATH=path):
        for block in (*tutorial[:_TUTORIAL_LOADS], *lookup, *tutorial[_TUTORIAL_LOADS:]):
            for example in block:
                yield example, _run(example)


def _run(example: Example) -> str:
    """`cat` of a file that is not there yet writes it, which is how a page gives its input."""
    program, *arguments = shlex.split(example.command.replace("\\\n", ""), comments=True)
    if program == "cat" and not Path(arguments[0]).exists():
        Path(arguments[0]).write_text(example.shown, encoding="utf-8")
    if program != "graphwords":
        return subprocess.run(example.command, shell=True, check=True, capture_output=True, encoding="utf-8").stdout
    screen, file = _Terminal(), io.StringIO()
    is_redirected = arguments[-2:-1] == [">"]
    with redirect_stdout(file if is_redirected else screen), redirect_stderr(_Notes(screen)), suppress(SystemExit):
        main.main(arguments[:-2] if is_redirected else arguments, "graphwords")
    if is_redirected:
        Path(arguments[-1]).write_text(file.getvalue(), encoding="utf-8")
    printed = "".join(f"{line.rstrip()}\n" for line in click.unstyle(screen.getvalue()).splitlines())
    if re.search("(?m)^Error: ", printed) and "Error:" not in example.shown:
        raise RuntimeError(f"{example.page.name}: {example.command}\n{printed}")
    return printed


def agrees(command: str, shown: str, printed: str) -> bool:
    """Exactly; or for an inexact command, if most of the words and numbers shown, quotes aside, are still printed."""
    if shown == printed or not _INEXACT.search(command):
        return shown == printed
    shown, printed = (_QUOTE.sub("", text) for text in (shown, printed))
    words, printed_words = (Counter(_WORD.findall(text)) for text in (shown, printed))
    numbers, unused = _NUMBER.findall(shown), _NUMBER.findall(printed)
    found = 0
    for number in numbers:
        if near := [other for other in unused if _is_near(number, other)]:
            unused.remove(min(near, key=lambda other: abs(float(other) - float(number))))
            found += 1
    return (words & printed_words).total() >= _AGREEMENT * words.total() and found >= _AGREEMENT * len(numbers)


def _is_near(shown: str, printed: str) -> bool:
    """Within 5%, or two of the last digit."""
    return isclose(float(shown), float(printed), rel_tol=0.05, abs_tol=2 * 10 ** -len(shown.partition(".")[2]))


def rewrite(db: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        results = list(run_all(db))
    for example, printed in sorted(results, key=lambda result: -result[0].start):
        text, end = example.page.read_text(encoding="utf-8"), example.start + len(example.shown)
        example.page.write_text(text[: example.start] + printed + text[end:], encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        server = ManagedServer(Path(home, "graphwords.db"))
        try:
            server.start()
            rewrite(server.folder)
        finally:
            server.stop()

"""The `graphwords` command. Each subcommand parses, makes one library call and prints."""

import atexit
import gc
import io
import logging
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import click

from graphwords.cli.guard import guarded
from graphwords.cli.output import printable
from graphwords.errors import GraphwordsError

# The module of each command, under its heading in --help. Only the one that is run gets imported.
_SECTIONS = {
    "Start here": {"demo": "demo", "db": "db"},
    "Store documents": dict.fromkeys(("load", "delete", "drop", "rebuild", "rank", "hide", "unhide", "stats"), "store"),
    "Ask about terms": dict.fromkeys(("terms", "pairs", "term", "neighbors", "path", "context"), "questions"),
    "Ask about groups": dict.fromkeys(("documents", "compare", "trend", "rising"), "questions"),
    "Discover": dict.fromkeys(("topics", "keywords", "search", "similar"), "questions"),
    "Keep a codebook": {"codebook": "codebook"},
    "Use Cypher": {"cypher": "cypher", "queries": "cypher"},
    "Classify": {"features": "models", "evaluate": "evaluate"}
    | dict.fromkeys(("train", "predict", "explain"), "models"),
    "Check the data": dict.fromkeys(("duplicates", "review"), "checks"),
    "Show and hand on": dict.fromkeys(("dashboard", "report", "export"), "pages"),
}
_MODULES = {name: module for section in _SECTIONS.values() for name, module in section.items()}


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Not a StreamHandler: a progress bar swaps sys.stderr, so that notes stand above it.
        print(printable(record.getMessage()), file=sys.stderr)


@cache
def _command(name: str) -> click.Command:
    return guarded(getattr(import_module(f"{__name__}.{_MODULES[name]}"), name))


class _Commands(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        # A command is short and makes few cycles, so looking for them at the usual rate costs a fifth of its time.
        gc.set_threshold(1_000_000)
        atexit.register(gc.freeze)
        return super().__call__(*arguments, **options)

    def main(self, *arguments: Any, **options: Any) -> Any:
        # Windows gives files and pipes a code page that cannot hold most of the world's text.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # A program that calls us has begun to read it.
                sys.stdin.reconfigure(encoding="utf-8-sig", errors=sys.stdin.errors)
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in _MODULES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in _SECTIONS.items():
            commands = ((name, self.get_command(ctx, name)) for name in section)
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{name:10}", command.get_short_help_str(90)) for name, command in commands if command]
                )

    def invoke(self, ctx: click.Context) -> Any:
        notes, handler = logging.getLogger("graphwords"), _Notes()
        level = notes.level
        notes.addHandler(handler)
        notes.setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except GraphwordsError as error:
            raise click.ClickException(" ".join(printable(str(error)).split("\n"))) from error
        except MemoryError as error:
            raise click.ClickException(
                "This machine ran out of memory; use less input or a smaller --window."
            ) from error
        finally:
            notes.removeHandler(handler)
            notes.setLevel(level)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="graphwords")
@click.option("-q", "--quiet", is_flag=True, help="Print no notes or progress; also works after the command.")
def main(quiet: bool) -> None:
    """Graph-of-words text analytics on Neo4j.

    \b
    Example:
      graphwords load tickets.csv --text subject --text body --label queue
      graphwords neighbors login
    """
    if quiet:
        logging.getLogger("graphwords").setLevel(logging.WARNING)

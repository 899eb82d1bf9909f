"""List the classes that Neo4j loads for common commands, for the class-data archive. Run it after `pin.py`."""

import lzma
import shlex
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import pandas as pd

import graphwords
from graphwords.cli import main
from graphwords.db.managed import archive, java, launch

LONGEST_LINE = 4096  # Java writes longer ones, and then refuses to read them.
COMMANDS = """
demo
stats
terms
terms --where label=billing
neighbors refund
neighbors refund --since 2026-02
search "password reset"
compare --where label=billing
term refund
context refund
trend refund
rising
keywords
similar T-1002
compare --pairs --where product=camera
compare --across week
documents --limit 5 --where "match=refund* OR charge"
topics --no-meaning
codebook add refunds --where has=refund
codebook --across label
hide camera
load more.csv --append
delete T-1001 --yes
rank --scope label --centrality pagerank
report -o report.html
rebuild
stats
load more.csv --append
"""


def record() -> list[str]:
    """The lines that Java writes in the server and the importer, as the commands run in the current directory."""
    tickets = pd.read_csv(Path(graphwords.__file__).with_name("demo") / "tickets.csv").head(3)
    tickets.assign(id="new" + tickets["id"]).to_csv("more.csv", index=False)
    recording = (*java.FLAGS, "-Xshare:off", f"-XX:DumpLoadedClassList={Path.cwd()}/%p.classes")
    with patch.object(java, "FLAGS", recording), patch.object(launch, "build_soon"):
        try:
            for command in COMMANDS.strip().splitlines():
                main([*shlex.split(command), "--db", "corpus.db"], standalone_mode=False)
        finally:
            main(["db", "stop", "--db", "corpus.db"], standalone_mode=False)
    return [line for file in Path().glob("*.classes") for line in file.read_text().splitlines()]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory, chdir(directory):
        recorded = record()
    # Numbers hold within one run, and are needed only by the classes of other loaders, which name a source.
    lines = {line.partition(" id: ")[0] for line in recorded if line[0] != "#" and " source: " not in line}
    kept = sorted((line for line in lines if len(line) < LONGEST_LINE), key=lambda line: (line[0] == "@", line))
    archive.CLASSES.write_bytes(lzma.compress("".join(f"{line}\n" for line in kept).encode()))
    print(f"Listed {len(kept):,} classes and lambdas, and left out {len(lines) - len(kept):,} long lines.")

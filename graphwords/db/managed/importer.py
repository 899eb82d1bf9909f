"""Neo4j's offline importer, which builds a whole store from node and relationship files."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from graphwords.db.managed import java
from graphwords.db.managed.archive import archive_flag
from graphwords.db.managed.configuration import MEGABYTE, STORE_SETTINGS, configure
from graphwords.db.managed.folder import TRANSACTION_LOGS
from graphwords.db.managed.launch import cause
from graphwords.errors import DatabaseError

Tables = Sequence[tuple[str, Sequence[Path]]]
"""For each node label or relationship type, its files. Of these CSV files, only the first has a header."""

_IMPORT = ("org.neo4j.cli.AdminTool", "database", "import", "full")
_SHORT_IMPORT_BYTES = 100 * MEGABYTE  # below this, the import ends before the optimising compiler repays its work
# The importer parses the first buffer of every file twice, once to estimate sizes, so both are best kept small.
BUFFER_BYTES = MEGABYTE


def import_store(jars: Path, home: Path, nodes: Tables, relationships: Tables, whole_bytes: int) -> Path:
    """Build a store in the empty directory `home`, and return its data directory.

    Only a file of up to `whole_bytes` or BUFFER_BYTES may have line breaks in its fields, or rows near that length.
    """
    configure(home, STORE_SETTINGS)
    arguments = ["--id-type=actual", "--bad-tolerance=0", "--verbose"]
    for option, tables in (("nodes", nodes), ("relationships", relationships)):
        arguments += [f"--{option}={name}={_listed(files, home)}" for name, files in tables if files]
    sizes = {file: file.stat().st_size for _, files in (*nodes, *relationships) for file in files}
    buffer = max(BUFFER_BYTES, whole_bytes) + 1
    arguments.append(f"--read-buffer-size={buffer}")
    # Format v1 parses on one thread. Format v2 guesses where a row with line breaks ends, unless it reads a whole file.
    if whole := [file for file, size in sizes.items() if size < buffer]:
        arguments += ["--multiline-fields-format=v2", f"--multiline-fields={_listed(whole, home)}"]
    (home / "arguments").write_text("\n".join(map(json.dumps, arguments)))  # too many for a command line
    size = sum(sizes.values())
    # Nearly all that it makes is garbage at once, and a larger young generation only costs page faults.
    flags = ["-XX:InitialRAMPercentage=5", "-Xmn64m", f"-XX:TieredStopAtLevel={1 if size < _SHORT_IMPORT_BYTES else 4}"]
    command = [*java.command(jars), *flags, archive_flag(jars), *_IMPORT, "@arguments", "--", "neo4j"]
    result = subprocess.run(command, cwd=home, env=java.environment(home), capture_output=True, errors="replace")
    if result.returncode:
        raise DatabaseError(f"The import failed and changed nothing: {cause(result.stderr or result.stdout)}")
    # The importer logs one empty transaction, and pads it with 256 MB of zeros whatever the settings say.
    for log in (home / "data").glob(TRANSACTION_LOGS):
        os.truncate(log, min(log.stat().st_size, MEGABYTE))
    return home / "data"


def _listed(files: Sequence[Path], home: Path) -> str:
    # The importer splits at commas, which the path of the person's folder may hold.
    return ",".join(os.path.relpath(file, home) for file in files)

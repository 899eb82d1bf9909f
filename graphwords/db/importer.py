"""Neo4j's offline importer, which builds a whole store from node and relationship files."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from graphwords.db import java
from graphwords.db.archive import class_archive
from graphwords.db.configuration import STORE_SETTINGS, configure
from graphwords.db.launch import cause
from graphwords.errors import DatabaseError

Tables = Sequence[tuple[str, Sequence[Path]]]
"""For each node label or relationship type, its files. Of CSV files, only the first has a header."""


def import_store(jars: Path, home: Path, nodes: Tables, relationships: Tables, input_type: str) -> Path:
    """Build a store in the empty directory `home`, and return its data directory."""
    configure(home, STORE_SETTINGS)
    arguments = ["--id-type=actual", f"--input-type={input_type}"]
    for option, tables in (("nodes", nodes), ("relationships", relationships)):
        arguments += [f"--{option}={name}={','.join(map(str, files))}" for name, files in tables]
    with class_archive(jars, f"import-{input_type}") as archive:
        command = [*java.command(jars), archive, "org.neo4j.cli.AdminTool", "database", "import", "full", *arguments]
        result = subprocess.run(
            [*command, "--", "neo4j"], cwd=home, env=java.environment(home), capture_output=True, errors="replace"
        )
        if result.returncode:
            raise DatabaseError(f"The import failed and changed nothing: {cause(result.stderr or result.stdout)}")
    return home / "data"

"""A Neo4j with GDS and Browser that lives in a folder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from graphwords.db.driver import Login
from graphwords.db.managed import configuration, importer, launch
from graphwords.db.managed import folder as files
from graphwords.db.managed.jars import install
from graphwords.db.managed.process import ServerProcess, server_processes
from graphwords.errors import DatabaseError

Sizes = dict[str, str | None]
Ports = dict[str, int | None]
_log = logging.getLogger("graphwords")


class ManagedServer:
    """The server of one folder. It outlives the program that starts it, until `stop`."""

    def __init__(self, folder: str | Path) -> None:
        self.name = str(folder)
        self.folder = Path(folder).expanduser().resolve()

    @property
    def password(self) -> str:
        """The generated password of the user `neo4j`."""
        with self._file_errors():
            return files.read_password(self.folder)

    @property
    def browser_url(self) -> str | None:
        """Neo4j Browser with the address and user filled in, while the server runs."""
        return self.status()["browser"]

    @property
    def exists(self) -> bool:
        with self._file_errors():
            return (self.folder / files.MARKER).exists()

    @property
    def is_blank(self) -> bool:
        """Whether the folder has been made and has no store yet, so that an import needs no start before it."""
        return self.exists and not files.has_store(self.folder)

    @property
    def heap_megabytes(self) -> int:
        """The heap of the last start, or 0."""
        return files.recall(self.folder).get("heap_megabytes", 0)

    @property
    def serving_pid(self) -> int | None:
        """The process that the last start saw through, alive or not. None during a start or a swap."""
        return files.recall(self.folder).get("pid")

    def last_commit(self) -> object:
        """A value that changes with every commit."""
        with self._file_errors():
            return files.log_end(self.folder)

    def create(self, sizes: Sizes | None = None, ports: Ports | None = None) -> None:
        """Make the folder, if need be. Whatever can be refused is refused before that."""
        if self.exists:
            return
        self._memory(sizes or {})
        configuration.free_ports(ports or {}, {})
        with self._file_errors():
            files.check_claimable(self.folder, self.name)
            install()
            files.claim(self.folder)

    def status(self) -> dict[str, Any]:
        """`db`, `running`, `bolt`, `browser` and `pid`."""
        return _status(self.folder, self._ready() or self._find())

    def start(
        self,
        heap: str | None = None,
        page_cache: str | None = None,
        bolt_port: int | None = None,
        http_port: int | None = None,
        discard_damaged_log: bool = False,
    ) -> None:
        """Create the folder and start its server, as far as needed. Sizes, such as `2g` or `auto`, are remembered.

        `discard_damaged_log` gives up the committed writes that a damaged log cannot replay.
        """
        sizes, ports = {"heap": heap, "page_cache": page_cache}, {"bolt": bolt_port, "http": http_port}
        self.create(sizes, ports)
        running = self._running(sizes, ports, discard_damaged_log)
        current = dict.fromkeys(sizes, configuration.AUTOMATIC) | files.recall(self.folder) | running.ports
        if any(value not in (None, current.get(option)) for option, value in (sizes | ports).items()):
            raise DatabaseError(f"{self.name} already runs with other options; `graphwords db stop` it first.")

    def stop(self, gracefully: bool = True) -> bool:
        """Stop the server, or else kill it; false if none was running."""
        if not self.exists:
            return self._end_processes(gracefully)
        with self._exclusively():
            return self._end_processes(gracefully)

    def login(self) -> Login:
        """How to reach the server, which is started if it has stopped."""
        if not self.exists:
            raise DatabaseError(
                f"There is no database at {self.name}. Make one with `graphwords load FILE` or `graphwords demo`, "
                "or name another with --db."
            )
        return self._login(self._running({}, {}))

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary directory inside the folder, so that it is as private as the store and on the same disk."""
        with self._file_errors(), files.scratch(self.folder) as directory:
            yield directory

    def import_store(
        self,
        directory: Path,
        nodes: importer.Tables,
        relationships: importer.Tables,
        whole_bytes: int = 0,
    ) -> Path:
        """Run the offline importer alone: build a store in an empty directory and leave the server's untouched."""
        return importer.import_store(install(), directory, nodes, relationships, whole_bytes)

    def swap_store(self, store: Path) -> None:
        """Restart on a store that `import_store` built in a scratch directory, and erase the old one."""
        with self._exclusively():
            # From here on readers wait for the lock, and those that are cut off know why.
            old = self._ready() or self._find()
            files.remember(self.folder, pid=None, retired=old and old.pid)
            self._end_processes()
            files.finish_swap(self.folder)
            files.commit_swap(self.folder, store)
            self._start({}, {})

    def ran_out_of_memory(self) -> bool:
        """Whether Java ended because its heap was full."""
        with suppress(OSError):
            return "OutOfMemoryError" in launch.read_log(self.folder)
        return False

    def _running(self, sizes: Sizes, ports: Ports, discard: bool = False) -> ServerProcess:
        if running := self._ready():
            return running
        with self._exclusively():
            return self._ready() or self._start(sizes, ports, discard)

    def _ready(self) -> ServerProcess | None:
        """The server, if a start has seen it through. This is all that a command pays once it runs."""
        pid = self.serving_pid
        running = ServerProcess.of(pid) if pid else None
        return running if running and running.serves(self.folder) else None

    def _find(self) -> ServerProcess | None:
        return next((running for running in server_processes() if running.serves(self.folder)), None)

    def _login(self, running: ServerProcess) -> Login:
        uri = f"bolt://{configuration.LOOPBACK}:{running.ports['bolt']}"
        return Login(uri, "neo4j", self.password, "neo4j", self.name, running.pid)

    def _memory(self, sizes: Sizes) -> tuple[int, int]:
        saved = files.recall(self.folder)
        heap = configuration.chosen_size(sizes.get("heap"), "GRAPHWORDS_HEAP", saved.get("heap"))
        cache = configuration.chosen_size(sizes.get("page_cache"), "GRAPHWORDS_PAGE_CACHE", saved.get("page_cache"))
        return configuration.memory(heap, cache, files.store_bytes(self.folder), configuration.machine_megabytes())

    def _start(self, sizes: Sizes, demanded: Ports, discard: bool = False) -> ServerProcess:
        # A start that was interrupted leaves its server coming up, and a swap leaves it going down.
        if (running := self._find()) and running.pid != files.recall(self.folder).get("retired"):
            _log.info("Waiting for Neo4j to start in %s.", self.name)
            launch.await_start(self.folder, self.name, running.pid)
        else:
            self._end_processes()
            files.claim(self.folder)  # A copy may have lost its permissions.
            files.finish_swap(self.folder)
            files.sweep_scratch(self.folder)
            files.ensure_password(self.folder)
            jars = install()
            ports = configuration.free_ports(demanded, files.recall(self.folder).get("ports", {}))
            memory = self._memory(sizes)
            asked = {name: size for name, size in sizes.items() if size}
            files.remember(self.folder, pid=None, retired=None, ports=ports, heap_megabytes=memory[0], **asked)
            _log.info("Starting Neo4j in %s. It runs until `graphwords db stop`.", self.name)
            running = ServerProcess.of(launch.launch(self.folder, self.name, jars, ports, *memory, discard))
        if not running:
            raise DatabaseError(f"Neo4j in {self.name} was stopped as it started. Run the command again.")
        try:
            launch.check_online(self._login(running))
        except DatabaseError:
            running.end(gracefully=True)
            raise
        files.remember(self.folder, pid=running.pid)
        return running

    def _end_processes(self, gracefully: bool = True) -> bool:
        found = [running for running in server_processes() if running.touches(self.folder)]
        for running in found:
            # A server whose folder was moved or deleted would write its last checkpoint to the old path.
            running.end(gracefully and running.serves(self.folder))
        return bool(found)

    @contextmanager
    def _exclusively(self) -> Iterator[None]:
        from filelock import FileLock

        with self._file_errors(), FileLock(self.folder / "server.lock"):
            yield

    @contextmanager
    def _file_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise DatabaseError(
                f"Cannot use {self.name} as a database folder: {error.strerror or error}. Fix that, or change --db."
            ) from error


def running_servers() -> list[dict[str, Any]]:
    """The `status` of every managed server that this user runs."""
    return sorted((_status(running.home, running) for running in server_processes()), key=lambda row: row["db"])


def _status(folder: Path, running: ServerProcess | None) -> dict[str, Any]:
    if not running:
        return {"db": str(folder), "running": False, "bolt": None, "browser": None, "pid": None}
    bolt, http = running.ports["bolt"], running.ports["http"]
    return {
        "db": str(folder),
        "running": True,
        "bolt": f"bolt://{configuration.LOOPBACK}:{bolt}",
        "browser": f"http://localhost:{http}/browser/?dbms=bolt://neo4j@localhost:{bolt}",
        "pid": running.pid,
    }

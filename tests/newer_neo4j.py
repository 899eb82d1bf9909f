"""A recent Neo4j without GDS, standing in for a server that someone runs themselves."""

from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from graphwords.db.managed import java
from graphwords.db.managed.configuration import LOOPBACK, PRIVATE_SETTINGS, STORE_SETTINGS, configure, free_ports
from graphwords.db.managed.folder import ensure_password, read_password
from graphwords.db.managed.jars import install
from graphwords.db.managed.launch import LOG, await_start

PINS = Path(__file__).with_name("newer_neo4j_jars.txt")
SETTINGS = {
    "server.http.enabled": "false",
    "server.memory.pagecache.size": "128m",
    "db.query.default_language": "CYPHER_25",
    # Either would announce the server on the network.
    "server.fleet_discovery.enabled": "false",
    "dbms.fleet_manager.enabled": "false",
}


@contextmanager
def newer_neo4j(home):
    """Run the server in the empty directory `home`, and give its URI and password."""
    jars = install(PINS)
    address = f"{LOOPBACK}:{free_ports({}, {})['bolt']}"
    addresses = {"server.bolt.listen_address": address, "server.bolt.advertised_address": address}
    configure(home, STORE_SETTINGS | PRIVATE_SETTINGS | SETTINGS | addresses)
    ensure_password(home)
    main = ["org.neo4j.server.Neo4jCommunity", f"--home-dir={home}", f"--config-dir={home / 'conf'}", "--console-mode"]
    with ExitStack() as stack:
        with (home / LOG).open("wb") as log:
            pid = java.detach([*java.command(jars), "-Xmx512m", *main], home, log)
            stack.enter_context(suppress(psutil.NoSuchProcess))
            stack.callback(psutil.Process(pid).kill)
            await_start(home, str(home), pid)
        yield f"neo4j://{address}", read_password(home)

"""Connections to PostgreSQL, through restarts, outages and crowds."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from threading import Barrier, Event

import psycopg
import pytest

from atoll.store import hall_settings
from atoll.store.postgres import Postgres
from tests.support.postgres import free_port
from tests.support.programs import run
from tests.support.refusals import refused
from tests.support.servers import eventually


@pytest.fixture
def url(cluster):
    return cluster.new_database()


@pytest.fixture
def database(url):
    with closing(Postgres(url)) as database:
        yield database


def backend(connection):
    return connection.execute("SELECT pg_backend_pid()").fetchone()[0]


def fill_pool(database):
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(database.read())


def count_up(database):
    with database.write() as connection:
        count = int(hall_settings.get(connection, "count") or 0) + 1
        hall_settings.put(connection, "count", str(count))
    return count


def test_connections_are_used_again(database):
    backends = set()
    for _ in range(100):
        with database.read() as connection:
            backends.add(backend(connection))
    assert len(backends) < 20


def test_a_failed_transaction_leaves_nothing_behind(database):
    fill_pool(database)
    for query in ["SELECT 1", "SELECT 1 / 0"] * 5:
        with suppress(KeyError, psycopg.DataError), database.write() as connection:
            hall_settings.put(connection, "count", "99")
            connection.execute(query)
            raise KeyError
    assert [count_up(database) for _ in range(10)] == list(range(1, 11))


def test_no_command_fails_after_the_server_restarts(cluster, database):
    fill_pool(database)
    cluster.crash()
    cluster.start()
    assert [count_up(database) for _ in range(10)] == list(range(1, 11))


def test_an_outage_is_named_and_ends_when_the_server_is_back(cluster, database, caplog):
    fill_pool(database)
    cluster.crash()
    try:
        for _ in range(20):
            with refused("unavailable", "Connection refused"):
                count_up(database)
    finally:
        cluster.start()
    assert count_up(database) == 1
    assert caplog.messages == []


def test_transactions_nest_on_more_threads_than_the_pool_has_connections(database):
    all_inside = Barrier(20, timeout=60)

    def nest(_):
        with database.read():
            all_inside.wait()
            return count_up(database)

    with ThreadPoolExecutor(all_inside.parties) as threads:
        assert sorted(threads.map(nest, range(20))) == list(range(1, 21))


def test_a_failed_start_gives_the_reason_in_one_line(url, monkeypatch):
    for wrong, reason in {
        url.replace("atoll@", "nobody:hunter2@"): 'role "nobody" does not exist',
        f"postgresql://atoll:hunter2@127.0.0.1:{free_port()}/atoll": "Connection refused",
    }.items():
        monkeypatch.setenv("ATOLL_DB", wrong)
        done = run("sinkem", "--name", "Ann", "--text")
        (line,) = (done.stdout + done.stderr).splitlines()
        assert (done.returncode != 0, reason in line, "hunter2" in line) == (True, True, False)


def test_a_program_that_leaves_the_database_open_exits_silently(url):
    script = "import sys, atoll.store.postgres as p; database = p.Postgres(sys.argv[1])"
    # With the pool's warnings let through, since a stalled exit has no other sign.
    script += "; p.logging.getLogger('psycopg.pool').setLevel('WARNING')"
    done = subprocess.run([sys.executable, "-c", script, url], capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_database_that_cannot_hold_every_name_can_only_be_backed_up(cluster, tmp_path):
    server = f"postgresql://atoll@127.0.0.1:{cluster.port}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute("CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    latin = "--db", f"{server}/latin"
    assert "encoding LATIN1" in run("serve", "--port", 0, "--no-ssh", *latin).stderr
    assert run("admin", "backup", tmp_path / "hall.db", *latin).returncode == 0
    assert "encoding LATIN1" in run("admin", "restore", tmp_path / "hall.db", *latin).stderr


@pytest.fixture
def pgbouncer(cluster):
    """Its URL, less a database's name. The pool is of the default size."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    with psycopg.connect(cluster.new_database(), autocommit=True) as connection:
        port = free_port()
        connection.execute(f"CREATE DATABASE pooled{port}")
    behind = f"host=127.0.0.1 port={cluster.port} dbname=pooled{port} user=atoll"
    configuration = f"""[databases]
session = {behind} pool_mode=session
transaction = {behind} pool_mode=transaction
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
"""

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with ExitStack() as stack:
        file = stack.enter_context(tempfile.NamedTemporaryFile("w"))
        print(configuration, file=file, flush=True)
        os.fchmod(file.fileno(), 0o644)
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        pooler = stack.enter_context(subprocess.Popen([program, "-q", file.name], user=user))
        stack.callback(pooler.kill)
        eventually(listening)
        yield f"postgresql://atoll@127.0.0.1:{port}"


def test_pgbouncer_works_in_session_mode_and_is_refused_in_transaction_mode(pgbouncer):
    with refused("bad_database", "PgBouncer"):
        Postgres(f"{pgbouncer}/transaction")
    with closing(Postgres(f"{pgbouncer}/session")) as database, database.write() as connection:
        assert hall_settings.setdefault(connection, "name", "Łukasz") == "Łukasz"


def test_two_busy_nodes_leave_room_in_pgbouncers_default_pool(pgbouncer):
    def work(node):
        with node.read() as connection:
            connection.execute("SELECT pg_sleep(0.03)")
        return count_up(node)

    with ExitStack() as stack:
        nodes = [stack.enter_context(closing(Postgres(f"{pgbouncer}/session"))) for _ in "12"]
        for node in nodes:
            next(stack.enter_context(closing(node.changes(Event()))))
        with ThreadPoolExecutor(32) as threads:
            assert sorted(threads.map(work, nodes * 100)) == list(range(1, 201))
        with closing(Postgres(f"{pgbouncer}/session")) as admin:
            assert count_up(admin) == 201


def test_a_full_pgbouncer_is_named_and_not_waited_out(pgbouncer, monkeypatch):
    monkeypatch.setattr("atoll.store.postgres._POOLER_WAIT_SECONDS", 0.2)
    with ExitStack() as stack:
        for _ in range(20):
            stack.enter_context(psycopg.connect(f"{pgbouncer}/session")).execute("SELECT 1")
        with refused("unavailable", "raise default_pool_size"):
            Postgres(f"{pgbouncer}/session")

"""Input at and far past each stated size, under a cap on memory and processor time."""

import json
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from atoll.store.shared_file import HEADER
from tests.support.programs import ATOLL, run

if sys.platform != "linux":
    pytest.skip("the caps are Linux's", allow_module_level=True)

import resource

MB = 2**20
FLOOD = [b"A" * MB] * 400


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (300 * MB, 300 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize(
    ("name", "start", "command", "limit"),
    [
        ("record.txt", b"A0 ", ["replay", "--json"], "1 MB"),
        ("game.atoms", HEADER, ["atoms", "--json"], "16 MB"),
        ("DOOR32.SYS", b"0\r\n", ["door", "--check"], "KB"),
    ],
)
def test_a_file_of_gigabytes_is_refused(tmp_path, name, start, command, limit):
    with (tmp_path / name).open("wb") as file:
        file.write(start)
        file.truncate(4096 * MB)
    done = run(*command, tmp_path / name, typed="look", preexec_fn=capped)
    assert limit in done.stdout + done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("filler", [" ", "\n", "#", "k:v\n", ",", "resign ", "\u0301"])
def test_a_record_at_its_limit_is_read_or_refused(tmp_path, filler):
    (tmp_path / "record").write_text(filler * (MB // len(filler.encode())), "utf-8")
    done = run("replay", "--json", tmp_path / "record", preexec_fn=capped)
    assert (done.returncode, done.stderr.count("\n")) in [(0, 0), (1, 1)]


@pytest.mark.parametrize(
    "command", [["atoms", "-L", "--json"], ["sinkem", "--json"], ["engine", "atoms", "--level=1"]]
)
@pytest.mark.slow
def test_a_line_longer_than_memory_gets_one_answer(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*ATOLL, *command], preexec_fn=capped, **pipes) as process:
        process.stdin.writelines(FLOOD)
        (answer,) = process.communicate(b"\n")[0].splitlines()
    assert (process.returncode, "characters" in json.loads(answer)["message"]) == (0, True)


@pytest.mark.slow
def test_a_server_is_not_filled_by_an_endless_request(serve):
    server = serve(preexec_fn=capped)
    post = b"POST /api/v1/players HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    for start in (
        b"GET /",
        b"GET / HTTP/1.1\r\nCookie: ",
        post + b"Content-Length: 999999999\r\n\r\n",
        post + b"Transfer-Encoding: chunked\r\n\r\n3fffffff\r\n",
    ):
        with socket.create_connection(("127.0.0.1", server.port), 30) as line, suppress(OSError):
            for data in start, *FLOOD:
                line.sendall(data)
    frames = server.client().socket()
    with suppress(OSError):
        for data in b"\x81\xff" + (2**40).to_bytes(8) + bytes(4), *FLOOD:
            frames.raw.socket.sendall(data)
    assert server.client("Ann").do("create_table")["table"]

"""The container samples' own commands, run outside a container."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.server.test_https import issue
from tests.support.programs import run

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def check_health(port):
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    env = os.environ | {"ATOLL_HTTP_PORT": str(port)}
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)


@pytest.mark.parametrize("tls", [False, True])
@pytest.mark.slow
def test_the_health_check_passes_while_the_hall_is_open(serve, tmp_path, monkeypatch, tls):
    cert, key, _ = issue(tmp_path, "hall.example.org")
    monkeypatch.setenv("ATOLL_URL", "https://hall.example.org/games")
    server = serve(*["--tls-cert", cert, "--tls-key", key] if tls else [])
    assert "Atoll is open at https://hall.example.org/games/" in server.greeting
    assert check_health(server.port).returncode == 0
    server.kill()
    closed = check_health(server.port)
    assert (closed.returncode, len(closed.stderr.splitlines())) == (1, 1)


@pytest.mark.slow
def test_composes_nodes_give_out_links_to_the_public_address(serve):
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    _, *arguments = (
        re.sub(r"\$\{ATOLL_URL:\?.*\}", "https://hall.example.org", argument)
        for argument in services["two"]["command"]
    )
    serve(*arguments, "--host=127.0.0.1")
    assert "https://hall.example.org/" in run("admin", "player", "add", "Bob").stdout

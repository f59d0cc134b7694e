"""Real servers, and programs that use their API."""

import json
import re
import secrets
import subprocess
import tempfile
import time
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support.programs import ATOLL, start

PATIENCE = 60
_RUN = secrets.token_hex(4)
"""A released hall holds the receipts of an earlier run, and takes their ids for a resend."""
_ids = count()


def eventually(check):
    """What `check` returns, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


class Server:
    """`atoll serve` on a free port, which it keeps across restarts.

    SSH is off, which starts quicker, unless `ssh_port=0` or the arguments ask for it.
    """

    def __init__(self, *arguments, port=0, ssh_port=None, command=ATOLL, **options):
        self.ssh_port, self._command = ssh_port, command
        self.arguments, self.port, self._options = arguments, port, options
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115 - until `close`
        self._clients = []
        self.start()

    def start(self):
        ssh = [] if "--ssh-port" in self.arguments else ["--no-ssh"]
        ssh = ssh if self.ssh_port is None else ["--ssh-port", self.ssh_port]
        self.process = start(
            [*self._command, "serve", "--port", self.port, *self.arguments, *ssh],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
            **self._options,
        )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.log()
            self.greeting += line
        scheme, port = re.findall(r"(https?)://[\d.]+:(\d+)\S*/\n", self.greeting)[-1]
        self.port, self.url = int(port), f"{scheme}://127.0.0.1:{port}"
        if found := re.search(r"ssh -p (\d+)", self.greeting):
            self.ssh_port = int(found[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        """With no warning, as in a crash."""
        self.kill()
        self.start()

    def log(self):
        self._errors.seek(0)
        return self._errors.read()

    def client(self, name=None, token=None, **fields):
        """A stranger, a new player of this name, or the holder of this token."""
        client = Client(self, token)
        self._clients.append(client)
        if name:
            signed = client.ok("POST", "/players", name=name, token=True, **fields)
            client.use(signed["token"])
            client.id = signed["me"]["id"]
        return client

    def close(self):
        for client in self._clients:
            client.close()
        if self.process.returncode is None:
            self.kill()
        with self._errors:
            assert "Traceback" not in self.log(), self.log()


class Client:
    def __init__(self, server, token):
        self.server, self._sockets = server, []
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1", timeout=PATIENCE, trust_env=False, verify=False
        )
        self.use(token)

    def use(self, token):
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http.headers.update(self.headers)

    def ask(self, method, path, /, **body):
        return self.http.request(method, path, json=body or None).json()

    def ok(self, method, path, /, **body):
        response = self.http.request(method, path, json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, path):
        return self.ok("GET", path)

    def attempt(self, do, **fields):
        return self.ask("POST", "/commands", **{"id": f"c{_RUN}-{next(_ids)}", "do": do, **fields})

    def do(self, do, **fields):
        answer = self.attempt(do, **fields)
        assert answer["ok"], answer
        return answer

    def refusal(self, do, **fields):
        return self.attempt(do, **fields).get("error")

    def socket(self, **options):
        self._sockets.append(Socket(self.server, self.headers, **options))
        return self._sockets[-1]

    def close(self):
        for socket in self._sockets:
            socket.close()
        self.http.close()


class Socket:
    def __init__(self, server, headers, query="", **options):
        self.raw = connect(
            f"ws://127.0.0.1:{server.port}/api/v1/socket{query}",
            additional_headers=headers,
            proxy=None,
            close_timeout=0.2,
            **{"max_queue": None, **options},
        ).__enter__()
        self.unread = []
        self.hello = self.next("hello")

    def next(self, kind, check=lambda frame: True):
        """The first frame of this type, not yet taken, that passes the check."""
        at = 0
        while True:
            if at == len(self.unread):
                self.unread.append(json.loads(self.raw.recv(PATIENCE)))
            if self.unread[at]["type"] == kind and check(self.unread[at]):
                return self.unread.pop(at)
            at += 1

    def attempt(self, do, **fields):
        request = {"id": f"s{_RUN}-{next(_ids)}", "do": do, **fields}
        self.raw.send(json.dumps(request))
        return self.next("reply", lambda reply: reply["id"] == request["id"])

    def do(self, do, **fields):
        answer = self.attempt(do, **fields)
        assert answer["ok"], answer
        return answer

    def close(self):
        self.raw.close()

"""Stand-ins, on loopback, for a browser's push service, an ntfy server and a chat service."""

import json
import os
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()


class Receiver(ThreadingHTTPServer):
    """It keeps each post as (path, headers, body), and answers with `status`, `headers` and `body`.

    While `status` is None it does not answer. `times` has when each path was posted to. `script`
    has the (status, body) for paths that end in its keys. With `trickle`, "headers" or "body", that
    part of the answer never ends.
    """

    request_queue_size = 64

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.script, self.trickle = {}, None
        self.posts, self.status, self.headers, self._numbers = [], 201, {}, count()
        self.body, self.closing, self.times = b"", threading.Event(), defaultdict(list)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def browser(self):
        return Browser(self, f"/push/{next(self._numbers)}")

    def ntfy(self):
        return [json.loads(body) for path, _, body in self.posts if path == "/"]

    def texts(self):
        return [body.decode() for _, _, body in self.posts]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.times[self.path].append(time.time())
        self.server.posts.append((self.path, self.headers, body))
        if self.server.status is None:
            self.server.closing.wait()
            return
        if self.server.trickle:
            self._trickle()
            return
        scripted = (one for end, one in self.server.script.items() if self.path.endswith(end))
        status, answer = next(scripted, (self.server.status, self.server.body))
        self.send_response(status)
        length = str(len(answer))
        for name, value in {"Content-Length": length, **self.server.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    def _trickle(self):
        ends = b"Content-Length: 999999\r\n\r\n" if self.server.trickle == "body" else b"X: "
        self.close_connection = True
        with suppress(OSError):
            self.wfile.write(b"HTTP/1.1 200 OK\r\n" + ends)
            while not self.server.closing.wait(0.01):
                self.wfile.write(b"x")

    def do_GET(self):
        self.do_POST()

    def do_PUT(self):
        self.do_POST()

    def log_message(self, *_):
        pass


class Browser:
    """A subscription. It decrypts by RFC 8291 and checks by RFC 8292, with no push library."""

    def __init__(self, receiver, path):
        self.receiver, self.path = receiver, path
        self._key, self._auth = ec.generate_private_key(CURVE), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": receiver.url + path,
            "p256dh": _encode(self._point),
            "auth": _encode(self._auth),
        }

    def shown(self, hall_key):
        mine = [(headers, body) for path, headers, body in self.receiver.posts if path == self.path]
        return [self.open(headers, body, hall_key) for headers, body in mine]

    def open(self, headers, body, hall_key):
        self._check_signature(headers["Authorization"], hall_key)
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0) == ("aes128gcm", True)
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        secret = _derive(shared, self._auth, b"WebPush: info\0" + self._point + sender, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(
            AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")
        )

    def _check_signature(self, authorization, hall_key):
        parts = dict(
            part.strip().split("=") for part in authorization.removeprefix("vapid ").split(",")
        )
        assert parts["k"] == hall_key
        signed, _, signature = parts["t"].rpartition(".")
        halves = (int.from_bytes(_decode(signature)[at : at + 32]) for at in (0, 32))
        _public_key(_decode(hall_key)).verify(
            encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        self.claims = claims = json.loads(_decode(signed.split(".")[1]))
        assert (claims["aud"], claims["sub"][:8]) == (self.receiver.url, "https://")
        assert 0 < claims["exp"] - time.time() < 86400


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)


def _derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text):
    return urlsafe_b64decode(text + "==")

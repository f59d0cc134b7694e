"""A hall's API, as a program on another computer uses it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

import requests
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from atoll.games.refusal import Refusal, quote
from atoll.hall.runtime.http_client import new_session

_PATIENCE_SECONDS = 30


class OutOfReach(Exception):
    """The hall gave no answer, or said to try again."""


class ShutOut(Refusal):
    """The token was revoked, or its account banned."""


class HallClient:
    def __init__(self, url: str, token: str) -> None:
        if not (token.isascii() and token.isprintable()):
            raise Refusal("bad_usage", "ATOLL_TOKEN holds characters that no token has.")
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._signed = {"Authorization": f"Bearer {token}"}
        self._http = new_session()

    def get(self, path: str) -> Any:
        return self._ask("GET", path)

    def do(self, do: str, **fields: object) -> Any:
        """A command whose answer is lost needs no resending, since callers look before they act."""
        return self._ask("POST", "commands", {"id": uuid4().hex, "do": do, **fields})

    @contextmanager
    def inbox(self) -> Iterator[ClientConnection]:
        """A socket that gets a frame whenever the inbox changes. It shows the bot as online."""
        address = f"ws{self.url.removeprefix('http')}/api/v1/socket"
        try:
            with connect(address, additional_headers=self._signed, max_queue=None) as socket:
                socket.send(json.dumps({"id": "inbox", "do": "watch", "inbox": True}))
                yield socket
        except BrokenPipeError:
            raise
        except (OSError, WebSocketException) as error:
            raise OutOfReach("the connection was lost") from error

    def _ask(self, method: str, path: str, body: Any = None) -> Any:
        try:
            response = self._http.request(
                method,
                f"{self.url}/api/v1/{path}",
                json=body,
                headers=self._signed,
                timeout=_PATIENCE_SECONDS,
            )
            answer = response.json()
        except requests.JSONDecodeError:
            raise OutOfReach(f"it answered {response.status_code}, and not as a hall") from None
        except requests.exceptions.SSLError:
            raise OutOfReach("its certificate is not trusted") from None
        except requests.RequestException:
            raise OutOfReach("nothing answers there") from None
        if response.ok:
            return answer
        code, message = answer.get("error", ""), answer.get("message", "")
        if response.status_code == 401:
            raise ShutOut(
                code, f"{quote(self.url)} refuses the token. It was revoked, or mistyped."
            )
        if code == "banned":
            raise ShutOut(code, message)
        if response.status_code >= 500 or code == "too_fast":
            raise OutOfReach(message)
        raise Refusal(code, message)

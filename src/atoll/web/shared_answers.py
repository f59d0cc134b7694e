"""Long answers that many callers get alike, and that are therefore compressed once."""

import gzip
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import Response


def shared_json(request: Request, body: bytes) -> Response:
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(body, media_type="application/json")
    headers = {"content-encoding": "gzip", "vary": "accept-encoding"}
    return Response(_compressed(body), headers=headers, media_type="application/json")


@lru_cache(maxsize=16)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=5)

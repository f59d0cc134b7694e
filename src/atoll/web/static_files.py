"""Scripts, style sheets and pictures."""

import mimetypes
from functools import cache
from hashlib import sha256
from pathlib import Path

from fastapi import Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.types import Scope

from atoll.language import CATALOGUES, NAMES, current_language, language_of
from atoll.web import scripts

FOLDER = Path(__file__).parent / "static"

REVALIDATE = {"Cache-Control": "no-cache", "Vary": "Accept-Language, Cookie"}  # untranslated
"""A browser may keep a copy but must ask first, so that an upgrade never mixes old and new."""
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}

# Windows takes these from its registry, which often calls a script plain text.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def versioned_folder() -> str:
    """Where a page asks for its files. The name changes when any does, so browsers keep them.

    Asking about each file at every page would be thousands of requests as a large round begins.
    """
    return f"static-{_version()}-{current_language().code}"


@cache
def _version() -> str:
    """A digest of all that goes into what is served."""
    files = sorted([*FOLDER.rglob("*.*"), *CATALOGUES.glob("*.mo")])
    return sha256(b"".join(map(Path.read_bytes, [Path(scripts.__file__), *files]))).hexdigest()[:10]


class Files(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=FOLDER)
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)

    async def get_response(self, path: str, scope: Scope) -> Response:
        # A page from before an upgrade asks under an older name, and gets today's file.
        version, _, code = scope["path_params"].get("version", "").partition("-")
        keeping = _FOR_GOOD if version == _version() and code in NAMES else REVALIDATE
        if not path.endswith((".js", ".css")):
            response = await super().get_response(path, scope)
            response.headers.update(keeping)
            return response
        # The file's own tag says nothing of the language, so only ours is compared.
        file = await super().get_response(path, {**scope, "headers": []})
        assert isinstance(file, FileResponse)
        language = language_of(code) if code in NAMES else current_language()
        text, tag = await run_in_threadpool(
            scripts.served, Path(file.path), language, file.headers["etag"]
        )
        headers = {"ETag": tag, **keeping}
        if self.is_not_modified(Headers(headers), Headers(scope=scope)):
            return Response(status_code=304, headers=headers)
        return Response(text, headers=headers, media_type=file.media_type)

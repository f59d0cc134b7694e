"""Scripts, style sheets and pictures."""

import mimetypes
from pathlib import Path

from fastapi import Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.types import Scope

from atoll.language import current_language
from atoll.web.scripts import served

FOLDER = Path(__file__).parent / "static"

REVALIDATE = {"Cache-Control": "no-cache"}
"""A browser may keep a copy but must ask first, so that an upgrade never mixes old and new."""

# Windows takes these from its registry, which often calls a script plain text.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


class Files(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=FOLDER)
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith((".js", ".css")):
            response = await super().get_response(path, scope)
            response.headers.update(REVALIDATE)
            return response
        # The file's own tag says nothing of the language, so only ours is compared.
        file = await super().get_response(path, {**scope, "headers": []})
        assert isinstance(file, FileResponse)
        language, version = current_language(), file.headers["etag"]
        text, tag = await run_in_threadpool(served, Path(file.path), language, version)
        headers = {"ETag": tag, **REVALIDATE}
        if self.is_not_modified(Headers(headers), Headers(scope=scope)):
            return Response(status_code=304, headers=headers)
        return Response(text, headers=headers, media_type=file.media_type)

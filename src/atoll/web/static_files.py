"""Scripts, style sheets and pictures."""

import mimetypes
from functools import lru_cache
from pathlib import Path

from fastapi import Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pygments.lexers import CssLexer, JavascriptLexer
from pygments.token import Comment, Whitespace
from starlette.concurrency import run_in_threadpool
from starlette.types import Scope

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
_STYLE_SIGNS = {"\n", "{", "}", ";", ","}
_SCRIPT_SIGNS = _STYLE_SIGNS | {"(", ")", "[", "]", ":", "=", "=>", "===", "!==", "&&", "||"}


class Files(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=FOLDER)
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and path.endswith((".js", ".css")):
            kept = {name: response.headers[name] for name in ("etag", "last-modified")}
            text = await run_in_threadpool(without_comments, Path(response.path), kept["etag"])
            response = Response(text, response.status_code, kept, response.media_type)
        response.headers.update(REVALIDATE)
        return response


@lru_cache(maxsize=512)
def without_comments(file: Path, version: str = "") -> str:
    """A script or style sheet without its comments and indentation, which are a third of it.

    Every line keeps its number, so that an error in a browser still points into the source.
    """
    lexer = JavascriptLexer() if file.suffix == ".js" else CssLexer()
    needs_no_space = _SCRIPT_SIGNS if file.suffix == ".js" else _STYLE_SIGNS
    kept, spaced = ["\n"], False
    for kind, text in lexer.get_tokens(file.read_text("utf-8")):
        if kind in Comment or kind in Whitespace:
            kept += "\n" * text.count("\n")
            spaced = True
        elif text:
            apart = spaced and kept[-1] not in needs_no_space and text not in needs_no_space
            kept.append(" " * apart + text)
            spaced = False
    return "".join(kept[1:])

"""The pages and their files. A page holds only the hall's name and its link's preview."""

import mimetypes
import re
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.concurrency import run_in_threadpool
from starlette.convertors import IntegerConvertor, register_url_convertor
from starlette.types import Scope

from atoll.language import current_language, duration, ngettext
from atoll.present.rules import atoms_section, puzzles_section, sinkem_section
from atoll.present.tournaments.founding import tournament_form
from atoll.web.api.caller import hall_of, site_of
from atoll.web.link_previews import LinkPreview, hall_preview, preview_of

_HERE = Path(__file__).parent

_PAGES = {
    "/": "home.html",
    "/atoms": "atoms/lobby.html",
    "/t/{id}": "atoms/table.html",
    "/t/{id}/review": "atoms/review.html",
    "/learn/atoms": "atoms/lesson.html",
    "/puzzles": "atoms/puzzle.html",
    "/puzzles/run": "atoms/puzzle.html",
    "/tournaments": "tournaments/list.html",
    "/c/{id}": "tournaments/tournament.html",
    "/c/{id}/projector": "tournaments/projector.html",
    "/sinkem": "sinkem/leagues.html",
    "/l/{id:number}": "sinkem/league.html",
    "/l/{id:number}/host": "sinkem/organiser.html",
    "/l/{id:number}/seasons": "sinkem/seasons.html",
    "/l/{id:number}/seasons/{number:number}": "sinkem/season.html",
    "/learn/sinkem": "sinkem/lesson.html",
    "/p/{id:number}": "profile.html",
    "/rules": "rules.html",
    "/leaders": "leaders.html",
    "/account": "account.html",
    "/recover": "recover.html",
}

# Windows takes these from its registry, which often calls a script plain text.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}

# A browser may keep a copy but must ask first, so that an upgrade never mixes old and new.
_REVALIDATE = {"Cache-Control": "no-cache"}

# Indentation, and comments that begin a line. They are a quarter of a script, with its types.
_FOR_READERS = re.compile(r"^ *(?:/\*.*?\*/|//[^\n]*)?", re.MULTILINE | re.DOTALL)

_templates = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _gettext(sentence: str, /, **parameters: object) -> Markup:
    """For templates, where a parameter may be markup, such as a link that a macro made."""
    return escape(current_language().catalogue.gettext(sentence)).format(**parameters)


_templates.globals.update(gettext=_gettext, ngettext=ngettext, duration=duration)
# The presenters of what never changes, such as a form's choices.
_templates.globals.update(
    tournament_form=tournament_form,
    atoms_section=atoms_section,
    puzzles_section=puzzles_section,
    sinkem_section=sinkem_section,
)


class _Number(IntegerConvertor):
    regex = "[0-9]{1,9}"


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse) and path.endswith((".js", ".css")):
            text = await run_in_threadpool(_without_comments, Path(response.path))
            kept = {name: response.headers[name] for name in ("etag", "last-modified")}
            response = Response(text, response.status_code, kept, response.media_type)
        response.headers.update(_REVALIDATE)
        return response


def _without_comments(file: Path) -> str:
    """Every line keeps its number, so that an error in a browser still points into the source."""
    return _FOR_READERS.sub(lambda cut: "\n" * cut[0].count("\n"), file.read_text("utf-8"))


INLINE_SCRIPT = _without_comments(_HERE / "static" / "js" / "load-again.js")
"""The only one that a page may hold."""


def add_pages(app: FastAPI) -> None:
    register_url_convertor("number", _Number())
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    for route, template in _PAGES.items():
        app.add_route(route, _page(route, template), include_in_schema=False)
    app.mount("/static", _Files(directory=_HERE / "static"))


def not_found(request: Request) -> Response:
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    return _render(request, "not_found.html", path, hall_preview(request), status=404)


def _page(route: str, template: str) -> Callable[[Request], Awaitable[Response]]:
    async def page(request: Request) -> Response:
        return _render(request, template, route, await preview_of(template, request))

    return page


def _render(
    request: Request, template: str, path: str, preview: LinkPreview, status: int = 200
) -> Response:
    """Every link starts with `root`, which climbs out of `path`: a proxy may add any prefix."""
    root = "../" * (path.count("/") - 1) or "./"
    site = site_of(request)
    html = _templates.get_template(template).render(
        root=root,
        language=current_language(),
        inline_script=INLINE_SCRIPT,
        section=template.split("/")[0],
        preview=preview,
        hall=hall_of(request).settings.nameplate,
        address=site.origin and site.origin + site.path,
    )
    return HTMLResponse(html, status, _REVALIDATE)

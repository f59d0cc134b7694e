"""The pages. A page holds only the hall's name and its link's preview."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape
from starlette.convertors import IntegerConvertor, register_url_convertor

from atoll.games.refusal import Refusal
from atoll.hall.settings import Nameplate
from atoll.language import ENGLISH, NAMES, Language, current_language, duration, ngettext
from atoll.present.rules import atoms_section, puzzles_section, sinkem_section
from atoll.present.tournaments.founding import tournament_form
from atoll.web.api.caller import hall_of, identify, site_of
from atoll.web.link_previews import LinkPreview, hall_preview, preview_of
from atoll.web.scripts import served
from atoll.web.static_files import FOLDER, REVALIDATE, Files, versioned_folder

_HERE = Path(__file__).parent
_PATIENCE = 0.5
_PREVIEW = Markup("<!-- preview -->")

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
    "/b/{id:number}": "sinkem/battle.html",
    "/l/{id:number}/host": "sinkem/organiser.html",
    "/l/{id:number}/seasons": "sinkem/seasons.html",
    "/l/{id:number}/seasons/{number:number}": "sinkem/season.html",
    "/learn/sinkem": "sinkem/lesson.html",
    "/p/{id:number}": "profile.html",
    "/rules": "rules.html",
    "/leaders": "leaders.html",
    "/account": "account.html",
    "/operator": "operator.html",
    "/recover": "recover.html",
    "/card": "card.html",
    "/classes": "classes.html",
    "/classes/{id}": "classes.html",
    "/requests": "requests.html",
}


class _VersionedFiles(Extension):
    """Turns every template's `static/` into the folder that browsers may keep for good."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return source.replace("{{ root }}static/", "{{ root }}{{ static() }}/")


_templates = Environment(
    extensions=[_VersionedFiles],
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
_templates.globals.update(static=versioned_folder, languages=NAMES)
# The presenters of what never changes, such as a form's choices.
_templates.globals.update(
    tournament_form=tournament_form,
    atoms_section=atoms_section,
    puzzles_section=puzzles_section,
    sinkem_section=sinkem_section,
)


class _Number(IntegerConvertor):
    regex = "[0-9]{1,9}"


INLINE_SCRIPT = served(FOLDER / "js" / "load-again.js", ENGLISH).text
"""The only one that a page may hold."""


def add_pages(app: FastAPI) -> None:
    register_url_convertor("number", _Number())
    for route, template in _PAGES.items():
        app.add_route(route, _page(route, template), include_in_schema=False)
    app.mount("/static", Files())
    app.mount("/static-{version}", Files())


def not_found(request: Request) -> Response:
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    return _render(request, "not_found.html", path, hall_preview(request), status=404)


def gate(request: Request) -> Response:
    """What a stranger gets in place of any page of a private hall."""
    request.state.public = True
    response = _render(request, "gate.html", request.scope["path"], hall_preview(request))
    response.headers["Cache-Control"] = "no-store"
    return response


def sign_in_failed(request: Request, why: str, status: int) -> Response:
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    return _render(request, "sign_in_failed.html", path, hall_preview(request), status, why=why)


async def speak_to_player(request: Request) -> None:
    """Go by the player's own language. A page needs nothing else of the database, so won't wait."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(_PATIENCE):
            await identify(request)


def _page(route: str, template: str) -> Callable[[Request], Awaitable[Response]]:
    async def page(request: Request) -> Response:
        await speak_to_player(request)
        return _render(request, template, route, await preview_of(template, request))

    return page


def _render(
    request: Request, template: str, path: str, preview: LinkPreview, status: int = 200, **told: str
) -> Response:
    """Every link starts with `root`, which climbs out of `path`: a proxy may add any prefix."""
    root = "../" * (path.count("/") - 1) or "./"
    site, hall = site_of(request), hall_of(request).settings.nameplate
    before, after = _around_preview(
        template, root, current_language(), request.state.public, hall, **told
    )
    tags = _templates.get_template("link_preview.html").render(
        preview=preview, hall=hall, address=site.origin and site.origin + site.path
    )
    return HTMLResponse(before + tags + after, status, REVALIDATE)


@lru_cache(maxsize=256)
def _around_preview(
    template: str, root: str, language: Language, public: bool, hall: Nameplate, **told: str
) -> tuple[str, str]:
    """A page is the same for everybody, but for its link's preview."""
    html = _templates.get_template(template).render(
        **told,
        root=root,
        language=language,
        inline_script=INLINE_SCRIPT,
        section=template.split("/")[0],
        link_preview=_PREVIEW,
        public=public,
        hall=hall,
    )
    before, _, after = html.partition(_PREVIEW)
    return before, after

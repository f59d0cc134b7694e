"""What makes the pages an app: its manifest and its service worker.

Both stand at the hall's root, since a worker has only the pages below its own address.
"""

import json

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from atoll.language import current_language, gettext
from atoll.web.api.caller import hall_of
from atoll.web.pages import speak_to_player
from atoll.web.static_files import FOLDER, REVALIDATE

router = APIRouter(include_in_schema=False)

_WORKER = FOLDER / "js" / "service-worker.js"

# Its addresses count from its own, so any sub-path will do. An `id` would count from the host's
# root; without one, the app is known by `start_url`, and two halls on one host stay two apps.
_MANIFEST = {
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": "#07203a",
    "theme_color": "#07203a",
    "icons": [
        {
            "src": f"static/images/{name}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in [
            ("app-192", 192, "any"),
            ("app-512", 512, "any"),
            ("app-maskable", 512, "maskable"),
        ]
    ],
}


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    name = hall_of(request).settings.nameplate.title
    named = {
        "lang": current_language().code,
        "name": name,
        "short_name": name,
        "description": gettext("Atoms and Sink'em"),
        **_MANIFEST,
    }
    return JSONResponse(named, headers=REVALIDATE, media_type="application/manifest+json")


@router.get("/service-worker.js")
async def service_worker(request: Request) -> Response:
    """It is no module, and so is given its few words here."""
    await speak_to_player(request)
    words = {
        "language": current_language().code,
        "offline": gettext("Can't reach the hall"),
        "advice": gettext("Check your connection. This page tries again by itself."),
        "retry": gettext("Try now"),
        "waiting": gettext("Something waits for you."),
    }
    script = f"self.words = {json.dumps(words)}; {_WORKER.read_text('utf-8')}"
    return Response(script, headers=REVALIDATE, media_type="text/javascript")

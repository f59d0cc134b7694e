"""Classes and their cards, for tests."""

import asyncio
from operator import attrgetter

from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall


def class_of(organiser, *names):
    """Its path in the API, and its cards."""
    path = f"/classes/{organiser.ok('POST', '/classes', name='7B')['id']}"
    return path, organiser.ok("POST", f"{path}/pupils", names=list(names))["cards"]


def tablet(hall, code=None):
    """A browser, signed in by this code if there is one."""
    page = hall.client()
    page.http.headers["Origin"] = hall.url
    if code:
        page.id = page.ok("POST", "/session/code", code=code)["me"]["id"]
    return page


def operate(hall, service, method, *arguments):
    """As the shell would, from another process."""
    return asyncio.run(attrgetter(f"{service}.{method}")(Hall(hall.database))(OPERATOR, *arguments))

"""Every way in, held to table.txt."""

import sys

import pytest

from atoll.web.app import create_app
from tests.permissions.lines import LocalLines, SshLines
from tests.permissions.screens import DoorScreens, LocalHallScreens, LocalScreens, SshScreens
from tests.permissions.table import ROLES, ROWS, STAFF_ROWS
from tests.permissions.ways import REFUSED
from tests.permissions.web import SOCKET_ONLY, Http, WebSocket
from tests.permissions.world import World

PUT_OUT = "removed", "banned"
ON_UNIX = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
TERMINALS = SshLines, SshScreens, DoorScreens, LocalScreens, LocalHallScreens
DRIVERS = [
    Http,
    WebSocket,
    pytest.param(LocalLines, marks=pytest.mark.slow),
    *(pytest.param(one, marks=[ON_UNIX, pytest.mark.slow]) for one in TERMINALS),
]


def cells(way, rows):
    """Each as its row, its role, whether its session is opened early, and that session's key."""
    for row in rows:
        for role in ROLES if way.has_strangers else ROLES[1:]:
            for early in (True, False) if way.has_sessions and role in PUT_OUT else (False,):
                if spot := way.spot(row, role, early):
                    yield row, role, early, (role, early, spot)


@pytest.mark.parametrize("driver", DRIVERS)
def test_each_role_may_do_what_the_table_says_and_no_more(driver, ssh_hall, tmp_path):
    with driver(ssh_hall, tmp_path) as way:
        rows = [row for row in ROWS if way.offers(row)]
        way.world, sessions, wrong = World(ssh_hall, way.enrol, rows), {}, []
        for row, role, early, key in cells(way, rows):
            if early and key not in sessions:
                sessions[key] = way.open(row, role, early)
        way.world.put_out()
        for row, role, early, key in cells(way, rows):
            if key not in sessions:
                sessions[key] = way.open(row, role, early)
            expected = row.expected(way.name, role)
            outcome = way.attempt(sessions[key], row, role, expected == "ok")
            if outcome != expected and (outcome != REFUSED or expected == "ok"):
                who = f"{role}, already connected" if early else role
                wrong.append(f"[{row.place}] {row.action}: {who}: {outcome}, not {expected}")
    assert rows
    if wrong:
        pytest.fail("\n".join(wrong), pytrace=False)


@pytest.fixture(scope="module")
def api():
    """The routes and commands in the OpenAPI document, each with the names of its arguments."""
    document = create_app().openapi()
    actions = {
        f"{method.upper()} {path.removeprefix('/api/v1')}": {
            parameter["name"] for parameter in operation.get("parameters", ())
        }
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }
    for schema in document["components"]["schemas"].values():
        if do := schema.get("properties", {}).get("do"):
            actions |= {name: set(schema["properties"]) for name in do.get("enum") or [do["const"]]}
    del actions["POST /commands"]  # Each command has rows of its own.
    return actions


def test_every_route_and_command_has_a_row(api):
    assert {row.action for row in ROWS + STAFF_ROWS} == api.keys() | set(SOCKET_ONLY)


@pytest.mark.parametrize("place", ["invite-only league", "open league", "practice"])
def test_whatever_names_a_league_has_a_row_for_each_kind_of_league(api, place):
    needed = {action for action, arguments in api.items() if "league" in arguments}
    needed -= {row.action for row in STAFF_ROWS}
    places = (place, "invitation") if place == "invite-only league" else (place,)
    assert needed - {"unwatch"} <= {row.action for row in ROWS if row.place in places}

"""A hall that is by invitation or closed: what a stranger gets, and the ways in."""

import asyncio
import re

import pytest
from fastapi.routing import iter_route_contexts

from atoll.hall.actors import OPERATOR
from atoll.hall.admission.codes import code_of
from atoll.web import gate
from atoll.web.app import create_app

SECRETS = "Quentin", "Zenobia", "Xylophone", "Yggdrasil", "Whisper", "Vasquez"
DAY = 86400


def operate(hall, work):
    return asyncio.run_coroutine_threadsafe(work, hall.loop).result()


def set_registration(hall, wanted):
    entry = operate(hall, hall.hall.admission.set_registration(OPERATOR, wanted)).invitation
    return entry and code_of(entry)


def refusal(hall, invitation, name="Newcomer"):
    return hall.client().ask("POST", "/players", name=name, invitation=invitation).get("error")


class School:
    """A hall in which every name and word is one of `SECRETS`."""

    def __init__(self, hall):
        operate(hall, hall.hall.settings.set_nameplate(OPERATOR, "Harbour", "Ask Ms Vasquez"))
        self.teacher, self.pupil = teacher, pupil = hall.client("Quentin"), hall.client("Zenobia")
        self.table = teacher.do("create_table", public=True)["table"]
        pupil.do("sit", table=self.table)
        for player, square in (teacher, "A0"), (pupil, "A1"), (teacher, "A0"):
            player.do("place", table=self.table, square=square)
        teacher.do("say", table=self.table, text="Whisper")
        self.league = teacher.do("create_league", name="Yggdrasil")["league"]
        self.cup = teacher.do("create_tournament", name="Xylophone", public=True)["tournament"]
        pupil.do("enter_tournament", tournament=self.cup)

    def links(self, who=None):
        return (who or self.teacher).get(f"/tournaments/{self.cup}/link")

    def paths(self, template):
        """With whatever its parameters might name, so that a leak would have something to show."""
        for id in self.table, self.cup, self.league, self.pupil.id:
            known = {"table": self.table, "tournament": self.cup, "league": self.league}
            known |= {"player": self.pupil.id, "game": "atoms", "id": id, "square": "A0"}
            yield re.sub(r"{(\w+)[^}]*}", lambda part, k=known: str(k.get(part[1], 1)), template)


@pytest.fixture
def school(hall):
    return School(hall)


def every_route():
    for route in iter_route_contexts(create_app().routes):
        for method in (route.methods or {"GET"}) - {"HEAD"}:
            yield method, route.path
    yield from (("GET", path) for path in ("/no/such/page", "/api/v1/no-such-route"))


@pytest.mark.parametrize("registration", ["invite", "closed"])
def test_no_route_gives_a_stranger_a_name(hall, school, registration):
    set_registration(hall, registration)
    stranger, routes = hall.client(), list(every_route())
    assert len(routes) > 80
    the_gate = re.sub(r"\.+/", "", stranger.http.get(hall.url).text)
    assert "Harbour" in the_gate
    for method, template in routes:
        for path in set(school.paths(template)):
            response = stranger.http.request(method, hall.url + path)
            shown = response.text + str(response.headers)
            assert not [word for word in SECRETS if word in shown], (method, path)
            if gate.is_public(method, path):
                continue
            if method == "GET" and not path.startswith("/api/"):
                assert re.sub(r"\.+/", "", response.text) == the_gate, path
            else:
                assert response.json()["error"] == "signed_out", (method, path)


def test_players_see_all_that_they_did(hall, school):
    def answers():
        return {
            path: school.teacher.http.get(hall.url + path).status_code
            for method, template in every_route()
            if method == "GET" and not re.search("review|luck|hint|auth", template)
            for path in list(school.paths(template))[:1]
        }

    before = answers()
    set_registration(hall, "closed")
    assert answers() == before


def test_a_strangers_watches_end_when_the_hall_closes_and_none_begins(hall, school):
    subjects = [{"table": school.table}, {"league": school.league}, {"tournament": school.cup}]
    subjects += [{}, {"online": True}, {"results": True}, {"hall": True, "table": school.table}]
    socket = hall.client().socket()
    for subject in subjects:
        socket.do("watch", **subject)
    set_registration(hall, "closed")
    for _ in subjects:
        socket.next("hall")
    for subject in subjects:
        assert socket.attempt("watch", **subject)["error"] == "signed_out"
    assert socket.do("watch", hall=True)

    socket.unread.clear()
    member = school.pupil.socket()
    member.do("watch", table=school.table)
    school.teacher.do("say", table=school.table, text="Later")
    member.next("messages", lambda frame: len(frame["messages"]) == 2)
    socket.do("ping")
    assert {frame["type"] for frame in socket.unread} <= {"hall"}


def test_the_halls_invitation_works_until_it_is_replaced(either_database, hall, school):
    code = set_registration(hall, "invite")
    assert set_registration(hall, "invite") == code
    assert refusal(hall, None, "Quentin") == "registration_closed"
    assert refusal(hall, code[:-1], "Quentin") == refusal(hall, "é", "Quentin") == "not_invited"
    assert not refusal(hall, f" {code.lower().replace('-', ' ')} ", "Cy")
    assert not refusal(hall, f"{hall.url}/?invite={code}", "Di")
    for_class = school.links()["invitation"]
    assert not refusal(hall, for_class, "Ed")
    new = code_of(operate(hall, hall.hall.admission.replace_invitation(OPERATOR)).invitation)
    assert refusal(hall, code) == refusal(hall, for_class) == "not_invited"
    set_registration(hall, "closed")
    assert refusal(hall, new) == "registration_closed"
    assert set_registration(hall, "invite") != new


def test_only_an_organisers_link_lets_a_class_in_and_only_while_it_can_join(hall, school):
    set_registration(hall, "invite")
    assert "invite" not in school.links(school.pupil)["link"]
    assert refusal(hall, school.cup) == "not_invited"
    first = school.links()["link"]
    pupil = hall.client("Cy", invitation=first.partition("invite=")[2])
    own = pupil.do("create_tournament", name="Mine")["tournament"]
    assert pupil.get(f"/tournaments/{own}/link")["invitation"] is None

    assert pupil.refusal("new_tournament_links", tournament=school.cup) == "not_host"
    school.teacher.do("new_tournament_links", tournament=school.cup)
    second = school.links()["link"]
    assert (refusal(hall, first), refusal(hall, second, "Di")) == ("not_invited", None)
    school.teacher.do("end_tournament", tournament=school.cup)
    assert refusal(hall, second) == "not_invited"


def test_a_leagues_link_lets_newcomers_in_for_a_week_or_until_a_ban(hall, school):
    def link():
        return school.teacher.get(f"/leagues/{school.league}/organiser")["invite_link"]

    school.teacher.do("change", league=school.league, options={"invite_only": True})
    set_registration(hall, "invite")
    old = link()
    assert refusal(hall, old.partition("#")[2]) == "not_invited"
    hall.client("Cy", invitation=old).do(
        "accept_invitation", league=school.league, code=old.partition("#")[2]
    )
    hall.wait(8 * DAY)
    new = link()
    assert (refusal(hall, old), refusal(hall, new, "Di")) == ("not_invited", None)
    operate(hall, hall.hall.accounts.admin.ban(OPERATOR, "Quentin"))
    assert refusal(hall, new) == "not_invited"


def test_a_projectors_code_shows_its_tournament_and_nothing_else(hall, school):
    set_registration(hall, "closed")
    assert school.links(school.pupil)["projector"] is None
    code, screen = school.links()["projector"]["code"], hall.client()
    screen.http.params = {"projector": code}
    shown = {
        path
        for method, template in every_route()
        for path in set(school.paths(template))
        if any(word in screen.http.request(method, hall.url + path).text for word in SECRETS)
    }
    assert shown == {f"/api/v1/tournaments/{school.cup}/page"}
    other = school.teacher.do("create_tournament", name="Other")["tournament"]
    assert screen.ask("GET", f"/tournaments/{other}/page")["error"] == "signed_out"

    school.teacher.do("enter_tournament", tournament=school.cup)
    school.teacher.do("start_tournament", tournament=school.cup)
    game = school.teacher.get(f"/tournaments/{school.cup}")["rounds"][0][0]["table"]
    socket = screen.socket(query=f"?projector={code}")
    socket.do("watch", table=game)
    socket.do("watch", tournament=school.cup)
    for subject in {"table": school.table}, {"league": school.league}, {"online": True}:
        for also in {}, {"tournament": school.cup} if "online" not in subject else {}:
            assert socket.attempt("watch", **subject, **also)["error"] == "signed_out"
    assert not {"messages", "presence"} & {frame["type"] for frame in socket.unread}

    school.teacher.do("end_tournament", tournament=school.cup)
    assert screen.get(f"/tournaments/{school.cup}/page")["state"] == "over"
    hall.wait(DAY + 1)
    assert screen.ask("GET", f"/tournaments/{school.cup}/page")["error"] == "signed_out"

"""The section of table.txt about running the hall, over HTTP and on the socket."""

import pytest

from tests.permissions.table import STAFF_ROLES, STAFF_ROWS
from tests.permissions.world import BERTHS, messages, new_word
from tests.support.accounts import give_role

PASSWORD = "open sesame"


class Staffed:
    """A hall with one of each role, and Gus, a guest to whom things are done."""

    def __init__(self, hall):
        self.people = {role: hall.client(role, password=PASSWORD) for role in STAFF_ROLES[1:]}
        self.people["stranger"], self.guest = hall.client(), hall.client("Gus")
        for role in "moderator", "operator":
            give_role(hall.database, role, role)
        self.spare, self.hall = hall.client("Sam"), hall
        self.league = self.spare.do("create_league", name="Commons")["league"]
        self.guest.do("join", league=self.league, berths=BERTHS)
        self.tournament = self.spare.do("create_tournament", name="Cup")["tournament"]

    def a_message(self):
        self.people["player"].do("say", league=self.league, text=new_word())
        return messages(self.people["player"], league=self.league)[-1]["id"]

    def fields(self, action):
        """A command's, or a request's body."""
        guest = {"player": self.guest.id}
        if action == "delete_player":
            return {"player": self.hall.client(new_word()).id}
        if action == "delete_message":
            return {"message": self.a_message()}
        return {
            "rename": {**guest, "name": new_word()},
            "give_role": {**guest, "role": "player"},
            "add_player": {"name": new_word()},
            "add_league": {"name": new_word()},
            "operate_league": {"league": self.league, "act": "pause"},
            "operate_tournament": {"tournament": self.tournament, "act": "end"},
            "name_hall": {"name": "Dock"},
            "PUT /operator/language": {"language": "en"},
            "set_ntfy_server": {},
            "relink_caller": {"present": "player", "wanted": "Sam"},
            "POST /operator/claim": {"code": "guess"},
            "POST /operator/download": {"password": PASSWORD},
            "PUT /operator/company-login": {"only_days": None},
            "PUT /operator/registration": {"registration": "open"},
        }.get(action, {} if " " in action else guest)

    def over_http(self, role, action):
        client, fields = self.people[role], self.fields(action)
        if " " not in action:
            return client.refusal(action, **fields) or "ok"
        method, path = action.split()
        path = path.format(league=self.league, player=self.guest.id)
        response = client.http.request(method, path, json=None if method == "GET" else fields)
        return "ok" if response.status_code == 200 else response.json()["error"]


@pytest.mark.parametrize("way", ["http", "socket"])
def test_each_role_may_run_as_much_of_the_hall_as_the_table_says(hall, way):
    world, wrong = Staffed(hall), []
    sockets = {role: one.socket() for role, one in world.people.items() if way == "socket"}
    for row in (row for row in STAFF_ROWS if way == "http" or " " not in row.action):
        for role, expected in row.cells.items():
            if way == "http":
                outcome = world.over_http(role, row.action)
            else:
                answer = sockets[role].attempt(row.action, **world.fields(row.action))
                outcome = answer.get("error", "ok")
            if outcome != expected:
                wrong.append(f"{row.action}: {role}: {outcome}, not {expected}")
    assert wrong == []

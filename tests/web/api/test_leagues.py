"""Sink'em through the API."""

import json

import pytest

from tests.support.leagues import DAY, EMPTY_SQUARES, SHIP_SQUARES
from tests.support.programs import replies
from tests.support.servers import eventually

pytestmark = pytest.mark.usefixtures("either_database")


def berths(first_row="A"):
    rows = range(ord(first_row), ord(first_row) + 5)
    return [{"ship": n, "square": f"{chr(row)}0", "heading": "E"} for n, row in enumerate(rows, 1)]


def league_of(host, *others, name="Crew", **options):
    league = host.do("create_league", name=name, options=options)["league"]
    for player in host, *others:
        player.do("join", league=league, berths=berths())
    return league


def fire(shooter, league, target, *squares):
    return [shooter.do("fire", league=league, target=target.id, square=s) for s in squares][-1]


def test_a_season_is_played_to_its_end_shown_whole_and_rated(hall, ann, bob):
    league, watcher = league_of(ann, bob, shots=20), hall.client().socket()
    watcher.do("watch", league=league)
    last = fire(ann, league, bob, *SHIP_SQUARES)
    assert (last["shot"]["ship"], last["shot"]["n"], last["shots_left"]) == ("Destroyer", 17, 3)
    assert [watcher.next("shot")["shot"]["n"] for _ in range(17)] == list(range(1, 18))
    past = hall.client().get(f"/leagues/{league}?season=1")
    assert (past["ending"], past["running_season"]) == ("last_afloat", 2)
    assert [(z["score"], z["chart"][0], len(z["wrecks"])) for z in past["zones"]] == [
        (34, "11111.....", 0),
        (0, "11111.....", 5),
    ]
    assert ann.get(f"/leagues/{league}/shots?season=1&since=16") == [last["shot"]]
    leaders = eventually(lambda: ann.get("/leaderboards/sinkem"))
    assert [one["player"]["name"] for one in leaders] == ["Ann", "Bob"]
    assert ann.get(f"/players/{ann.id}")["history"][0]["title"] == "Crew, season 1"


def test_leagues_that_differ_only_in_unhit_enemy_ships_look_the_same(hall, ann, bob):
    def seen_by(player, league):
        socket = player.socket()
        socket.do("watch", league=league, season=1, since=0)
        paths = ["", "/shots", "/news", f"/odds/{bob.id}", "?season=2"]
        told = [player.ask("GET", f"/leagues/{league}{path}") for path in paths]
        told += [
            socket.next("shot"),
            player.attempt("fire", league=league, target=bob.id, square="J9"),
        ]
        moot = {"id", "name", "league", "at", "next_day", "invitation"}
        return json.loads(
            json.dumps(told), object_hook=lambda o: {k: o[k] for k in o.keys() - moot}
        )

    leagues = [league_of(ann, name=name) for name in ("One", "Two")]
    for league, row in zip(leagues, "AF", strict=True):
        bob.do("join", league=league, berths=berths(row))
        fire(ann, league, bob, "J9")
    for viewer in ann, hall.client():
        assert seen_by(viewer, leagues[0]) == seen_by(viewer, leagues[1])
    assert seen_by(bob, leagues[0]) != seen_by(bob, leagues[1])


def test_a_shot_sent_again_counts_once_and_the_day_brings_five_more(hall, open_hall, ann, bob):
    league, elsewhere = league_of(ann, bob), open_hall().client(token=ann.token)
    shot = {"id": "once", "league": league, "target": bob.id, "square": "A0"}
    assert ann.do("fire", **shot) == elsewhere.do("fire", **shot)
    fire(elsewhere, league, bob, *EMPTY_SQUARES[:4])
    assert ann.refusal("fire", league=league, target=bob.id, square="B0") == "no_shots"
    zones = ann.get(f"/leagues/{league}")["zones"]
    assert [(zone["fired_today"], zone["shots_left"]) for zone in zones] == [(True, 0), (False, 5)]
    hall.wait(DAY)
    assert fire(ann, league, bob, "B0")["shots_left"] == 4


def test_a_terminal_player_is_seen_live_and_sees_the_web(ann):
    ann.do("join", league=1, berths=berths())
    socket = ann.socket()
    socket.do("watch", league=1)
    *_, fired = replies("sinkem", "--name", "Tess", typed="random\nready\nfire A0 ann")
    shot = socket.next("shot")["shot"]
    assert (fired["result"], shot["shooter"]["name"], shot["square"]) == ("hit", "Tess", "A0")


def test_news_starts_after_the_last_shot_read(ann, bob):
    league = league_of(ann, bob)
    assert bob.get(f"/leagues/{league}/news")["first_time"]
    fire(ann, league, bob, "A0", "A1", "A2")
    bob.do("mark_read", league=league, season=1, shots=2)
    assert [shot["square"] for shot in bob.get(f"/leagues/{league}/news")["shots"]] == ["A2"]
    ann.do("end_season", league=league)
    assert bob.get(f"/leagues/{league}/news")["finished_season"] == 1


def test_an_invite_only_league_is_hidden_from_all_without_its_link(ann, bob):
    league = league_of(ann, invite_only=True)
    old = ann.get(f"/leagues/{league}")["invitation"]
    assert [card["name"] for card in bob.get("/leagues")] == ["main"]
    assert bob.ask("GET", f"/leagues/{league}")["error"] == "not_invited"
    assert bob.socket().attempt("watch", league=league)["error"] == "not_invited"
    assert bob.refusal("say", league=league, text="Let me in") == "not_invited"
    ann.do("new_invitation", league=league)
    assert bob.refusal("accept_invitation", league=league, code=old) == "bad_code"
    code = ann.get(f"/leagues/{league}")["invitation"]
    bob.do("accept_invitation", league=league, code=code)
    bob.do("join", league=league, berths=berths())
    assert bob.get(f"/leagues/{league}")["invitation"] is None


def test_a_league_that_closes_its_doors_keeps_its_players_and_hides_its_name(hall, ann, bob):
    league = league_of(ann, bob)
    fire(ann, league, bob, "A0")
    ann.do("change", league=league, options={"invite_only": True})
    ann.do("end_season", league=league)
    bob.do("join", league=league, berths=berths())
    seen = [
        eventually(lambda v=v: v.get(f"/players/{ann.id}")["history"]) for v in (bob, hall.client())
    ]
    assert [(past["title"], past["league"]) for (past,) in seen] == [
        ("Crew, season 1", league),
        ("A private league", None),
    ]


def test_only_its_host_runs_a_league(ann, bob):
    league = league_of(ann, bob, timezone="Europe/Oslo")
    assert {bob.refusal("pause", league=one) for one in (league, 1)} == {"not_host"}
    for _ in range(2):
        ann.do("pause", league=league, id="once")
    assert ann.refusal("fire", league=league, target=bob.id, square="A0") == "paused"
    ann.do("resume", league=league)
    ann.do("change", league=league, options={"shots": 7, "end": "2998-01-01"})
    for zone in "Mars", "__init__/x", "a/" * 400 + "a", "\0":
        assert ann.refusal("change", league=league, options={"timezone": zone}) == "bad_option"
    fire(ann, league, bob, "A0")
    ann.do("remove_fleet", league=league, player=bob.id, void_points=True)
    seen = ann.get(f"/leagues/{league}")
    options = [seen["options"][name] for name in ("shots", "end", "timezone")]
    assert (options, [z["score"] for z in seen["zones"]]) == ([7, "2998-01-01", "Europe/Oslo"], [0])
    assert ann.get(f"/leagues/{league}/shots")[0]["points"] == 0


def test_an_organiser_recovers_only_their_own_guests_and_in_full_view(hall, ann, bob):
    cy, di = hall.client("Cy", password="a fine secret"), hall.client("Di")
    league, wall, browser = league_of(ann, bob, cy, di), cy.socket(), hall.client()
    di.do("join", league=1, berths=berths())
    assert ann.get(f"/leagues/{league}")["guests"] == [ann.id, bob.id, di.id]
    assert bob.get(f"/leagues/{league}")["guests"] == []
    refused = [ann.refusal("recover", league=league, player=one.id) for one in (cy, di)]
    assert refused == ["not_a_guest", "not_allowed"]
    for _ in range(2):
        code = ann.do("recover", league=league, player=bob.id, id="once")["secret"]
    assert bob.get("/session")["me"]["later_sign_in"]
    assert browser.ok("POST", "/session/code", code=code.lower())["me"]["name"] == "Bob"
    assert browser.ask("POST", "/session/code", code=code)["error"] == "bad_code"
    browser.do("say", league=league, text="Thanks")
    wall.do("watch", league=league)
    notice, thanks = wall.next("messages")["messages"]
    assert (notice["player"], notice["text"]) == (
        None,
        "The organiser made a recovery link for Bob.",
    )
    assert ann.refusal("remove_message", league=league, message=notice["id"]) == "not_allowed"
    ann.do("remove_message", league=league, message=thanks["id"])
    assert wall.next("messages")["messages"] == [notice]


def test_a_leagues_bots_fire_when_somebody_looks(ann):
    league = league_of(ann)
    ann.do("add_bot", league=league, level=1)
    assert eventually(lambda: ann.get(f"/leagues/{league}")["shots"] == 5)


def test_practice_is_private_and_its_day_ends_once(ann, bob):
    league = ann.do("practice", level=1)["league"]
    ann.do("join", league=league, berths=ann.get("/sinkem/random-fleet")["berths"])
    assert ann.get(f"/leagues/{league}")["shots"] == 0
    for _ in range(2):
        ann.socket().do("end_day", league=league, id="once")
    seen = ann.get(f"/leagues/{league}")
    assert (seen["shots"], seen["practice"], seen["next_day"]) == (15, {"level": 1, "day": 2}, None)
    assert bob.ask("GET", f"/leagues/{league}")["error"] == "unknown_league"
    assert ann.refusal("end_day", league=1) == "not_practice"

from atoll.present.sinkem.digest import digest_news
from tests.support.leagues import DAY, FLEET, SHIP_SQUARES, arrive, fire, league_of


def test_a_digest_says_who_sank_what_who_moved_up_and_who_did_not_fire(database, clock):
    league, ann, bob, cy, dee = league_of(database, clock, "Ann", "Bob", "Cy", "Dee")
    fire(ann, dee, "A0", "A1")
    fire(dee, ann, "A0")
    clock.now += DAY
    fire(bob, ann, "E0", "E1")
    fire(cy, ann, "B0", "B1", "B2")
    arrive(league, "Newcomer").join(FLEET)
    league.add_bots(1)
    clock.now += DAY
    assert digest_news(league.digest()) == [
        "2 players fired 5 shots: 5 hits, 1 ship sunk.",
        "Bob scored most, with 4 points.",
        "Bob sank Ann's Destroyer.",
        "Bob took the lead.",
        "Cy moved up 1 place, to 2nd.",
        "Ann and Dee didn't fire.",
    ]


def test_a_lost_fleet_stays_in_its_days_news_and_the_new_one_is_in_the_next(database, clock):
    league, ann, bob = league_of(database, clock, "Ann", "Bob", shots=20, refit=True, season_days=5)
    fire(ann, bob, *SHIP_SQUARES)
    clock.now += DAY
    bob.join(FLEET)
    fire(ann, bob, "E0", "E1")
    assert "Ann sank Bob's last ship, the Destroyer." in digest_news(league.digest())
    clock.now += DAY
    assert digest_news(league.digest())[2:] == [
        "Bob came back with a new fleet.",
        "Ann sank Bob's Destroyer.",
    ]

"""What profiles and leaderboards say."""

from atoll.games.atoms.online.terms import Terms
from atoll.games.tournaments.events import Plan
from atoll.hall.actors import Person
from atoll.hall.ratings.service import Board, PastGame, PastTournament, Profile, Rating
from atoll.present.people import PersonOffers
from atoll.present.ratings.leaders import leaderboards
from atoll.present.ratings.profile import profile_page
from atoll.store.results import GameResult
from atoll.store.tournaments import TournamentRow


def rating(player, shown):
    return Rating(player, f"P{player}", "atoms", 25, 8, shown, games=2, wins=1)


def test_equal_ratings_share_a_place_and_the_viewer_is_always_listed():
    top = [rating(1, 1200), rating(2, 1200), rating(3, 1100)]
    (board,) = leaderboards(
        [Board("atoms", False, top, rating(9, 900)), Board("atoms", True, [], None)]
    )
    assert [(row.place, row.own) for row in board.rows] == [
        (1, False),
        (1, False),
        (3, False),
        (None, True),
    ]


def test_a_shared_first_place_is_told_as_shared():
    cup = TournamentRow("cup", 2, Plan("Cup", "swiss", 2, Terms(), 15, True), "over", 4, 0, 1, True)
    season = GameResult(1, 1, 0, None, 7, 1, 1, 3, 0)
    games = [PastGame(season, "Reef, season 1", True, None, shared) for shared in (True, False)]
    profile = Profile(
        Person(1, "Ann"), [], games, [PastTournament(cup, True)], False, None, [], False, False
    )
    page = profile_page(profile, PersonOffers(), None)
    assert [row.outcome for row in page.tournaments + page.history] == [
        "Joint 1st of 4",
        "Joint 1st of 3",
        "Won",
    ]

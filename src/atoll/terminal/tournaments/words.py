"""A tournament in words."""

from atoll.games.tournaments.events import WhyOut
from atoll.games.tournaments.tournament import TournamentGame, TournamentState
from atoll.games.words import count, listing, ordinal
from atoll.hall.tournaments.views import ENDINGS, TournamentView
from atoll.terminal.atoms.online.words import countdown

STATES: dict[TournamentState, str] = {
    "waiting": "not started",
    "playing": "under way",
    "over": "over",
}
_WHY_OUT: dict[WhyOut, str] = {
    "withdrew": "You have withdrawn.",
    "absent": "You missed your game.",
    "removed": "The organiser removed you. You can watch.",
}
RULES = """
# Tournaments
The hall pairs each round and takes you to your table. A win is one point. In a Swiss, \
players with equal points meet, and a bye is a point too. In a round robin, everybody meets \
everybody. No two meet twice.

You can enter a Swiss until its last round begins, and a round robin until its second does. If you \
don't come to your game in time, you lose it and are left out until you enter again.
"""


def tell_rules(shown: TournamentView, link: str | None) -> str:
    breaks = "\n".join(f"{n}. {words.capitalize()}." for n, words in enumerate(shown.tie_breaks, 1))
    saved = (
        f"\n\n# The standings for a spreadsheet\n{link}api/v1/tournaments/{shown.id}/standings.csv"
    )
    return f"{RULES}\n# Tie-breaks, in the standings' last columns\n{breaks}{saved if link else ''}"


def tell_plan(shown: TournamentView) -> str:
    kind = "Swiss" if shown.plan.format == "swiss" else "Round robin"
    return f"{kind}, {count(shown.planned_rounds, 'round')}. {shown.plan.terms}."


def tell_state(shown: TournamentView, player: int, now: float) -> str:
    if shown.over:
        return ENDINGS[shown.over]
    if not shown.rounds and player == shown.organiser.id:
        return f"{count(len(shown.standings), 'player')} so far. S starts it."
    if not shown.rounds:
        return f"Waiting for {shown.organiser.name} to start it."
    number = len(shown.rounds)
    if shown.next_round is not None:
        return f"Round {number + 1} begins in {countdown(shown.next_round - now)}."
    left = sum(not match.how for match in shown.rounds[-1])
    playing = f"Round {number}: {count(left, 'game')} to finish. " * bool(left)
    return playing + "The organiser has paused it." * shown.paused


def tell_podium(shown: TournamentView) -> str:
    """Those who share a place are named together."""
    places: dict[int, list[str]] = {}
    for one in shown.standings:
        if one.place <= 3 and one.points:
            places.setdefault(one.place, []).append(shown.names[one.entrant])
    return "   ".join(f"{ordinal(place)} {listing(names)}" for place, names in places.items())


def tell_own_part(shown: TournamentView, player: int) -> str:
    own = next((one for one in shown.standings if one.entrant == player), None)
    if player in shown.removed:
        return _WHY_OUT["removed"]
    if shown.over:
        if not (own and (own.games or own.points)):
            return ""
        return f"You came {ordinal(own.place)} of {len(shown.standings)}."
    if (not own or own.out) and (why := shown.why_no_entry(player)):
        return "You organise it." if player == shown.organiser.id and not own else why
    if not own:
        organising = player == shown.organiser.id
        return "You organise it. E enters you as a player too." if organising else "E enters it."
    if own.out:
        return f"{_WHY_OUT[own.out]} E enters you again."
    if news := shown.news_for(player):
        return news
    if not (match := shown.match_of(player)):
        return "You are in. You'll be taken to your table when your round begins."
    if not match.table:
        return "You have a bye this round, which is a point."
    if not match.how:
        return "Your game is on. G goes to it."
    return (
        f"You {'won' if match.winner == player else 'lost'} this round. Watch the others meanwhile."
    )


def tell_result(shown: TournamentView, match: TournamentGame) -> str:
    if not match.table:
        return "bye" if match.winner else "sits out"
    if not match.how:
        return "0-0" if shown.over else " v "
    if shown.note_on(match):
        return "0-0"
    return "-".join(str(int(match.winner == one)) for one in match.players)

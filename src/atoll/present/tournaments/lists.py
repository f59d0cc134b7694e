"""A tournament's standings, its podium and one round's games."""

from dataclasses import dataclass

from atoll.games.tournaments.standings import TIE_BREAKS, Placing
from atoll.games.tournaments.tournament import TournamentGame
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext, ordinal
from atoll.present.parts import Action, offered
from atoll.present.tournaments import organiser
from atoll.present.tournaments.words import count_players, count_points, scoring

_MOST_ON_A_STEP = 4


@dataclass(frozen=True, slots=True)
class EntrantRow:
    id: int
    """Negative for one of the hall's bots."""
    name: str
    place: int | None = None
    """Null until somebody has scored."""
    points: int = 0
    tie_breaks: tuple[int, ...] = ()
    out: str = ""
    """Why they are not being paired."""
    own: bool = False
    action: Action | None = None


@dataclass(frozen=True, slots=True)
class TournamentStandings:
    title: str
    rows: list[EntrantRow]
    """The first so many, and the viewer's own."""
    total: int
    tie_breaks: list[str]
    """Their columns' headings."""
    scoring: str
    removed: list[EntrantRow]
    """For the organiser."""


@dataclass(frozen=True, slots=True)
class GameRow:
    table: str | None
    """Null for a bye."""
    board: int
    names: list[str]
    """By seat."""
    winner: int | None
    """The seat that has the point."""
    score: str
    note: str
    live: bool
    own: bool
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class TournamentRound:
    number: int
    latest: int
    title: str
    games: list[GameRow]
    """The first so many, and the viewer's own."""
    total: int


@dataclass(frozen=True, slots=True)
class PodiumStep:
    place: int
    label: str
    points: str
    names: list[str]


def standings(shown: TournamentView, player: int | None, most: int) -> TournamentStandings:
    removing = player == shown.organiser.id and not shown.over
    scored = any(one.points for one in shown.standings[:1])
    whys = {"withdrew": gettext("withdrew"), "absent": gettext("missed a game")}

    def row(one: Placing) -> EntrantRow:
        return EntrantRow(
            one.entrant,
            shown.names[one.entrant],
            one.place if scored else None,
            one.points,
            one.tie_breaks,
            whys.get(one.out or "", ""),
            one.entrant == player,
            organiser.remove_action(shown, one.entrant) if removing else None,
        )

    total, columns = len(shown.standings), len(TIE_BREAKS[shown.plan.format])
    return TournamentStandings(
        gettext("Standings") if shown.rounds else count_players(total),
        [row(one) for at, one in enumerate(shown.standings) if at < most or one.entrant == player],
        total,
        [gettext("Tie {number}", number=number + 1) for number in range(columns)],
        scoring(shown.plan.format),
        [
            EntrantRow(
                id,
                shown.names[id],
                out=gettext("removed"),
                action=organiser.readmit_action(shown, id),
            )
            for id in shown.removed
            if removing
        ],
    )


def round_games(
    shown: TournamentView, player: int | None, number: int | None, most: int
) -> TournamentRound:
    """With no `number`, the latest."""
    latest = len(shown.rounds)
    number = min(number or latest, latest)
    games = list(enumerate(shown.rounds[number - 1], 1))
    # What there is to watch comes first. The organiser's rows have controls, so they stay put.
    if player != shown.organiser.id:
        games.sort(key=lambda one: bool(one[1].how))
    rows = [
        _game_row(shown, player, board, game)
        for at, (board, game) in enumerate(games)
        if at < most or player in game.players
    ]
    title = gettext("Round {number}", number=number)
    return TournamentRound(number, latest, title, rows, len(games))


def podium(shown: TournamentView) -> list[PodiumStep]:
    """Those whom no tie-break parts share a step."""
    steps = []
    for place in (1, 2, 3) if shown.over else ():
        sharing = [one for one in shown.standings if one.place == place and one.points]
        names = [shown.names[one.entrant] for one in sharing]
        if len(names) > _MOST_ON_A_STEP:
            named = _MOST_ON_A_STEP - 1
            names[named:] = [gettext("and {number} more", number=len(names) - named)]
        if names:
            steps.append(PodiumStep(place, ordinal(place), count_points(sharing[0].points), names))
    return steps


def _game_row(
    shown: TournamentView, player: int | None, board: int, game: TournamentGame
) -> GameRow:
    names, own = [shown.names[one] for one in game.players], player in game.players
    live = not (game.how or shown.over)
    counts = game.winner and shown.annulled.isdisjoint(game.players)
    winner = game.players.index(game.winner) + 1 if game.winner and counts else None
    if not game.table:
        note = gettext("bye: 1 point") if winner else gettext("sits out, with no point")
        return GameRow(None, board, names, winner, "", note, False, own, ())
    title = gettext("{first} v {second}", first=names[0], second=names[1])
    label = gettext("See") if not live else gettext("Play") if own else gettext("Watch")
    actions = offered(
        player == shown.organiser.id and organiser.result_action(shown, game, title),
        Action(
            "watch",
            label,
            link=f"t/{game.table}",
            full_label=f"{label}: {title}",
            key="w",
            tone="main" if live and own else "plain",
        ),
    )
    score = "" if live else {1: "1-0", 2: "0-1", None: "0-0"}[winner]
    return GameRow(game.table, board, names, winner, score, _note(shown, game), live, own, actions)


def _note(shown: TournamentView, game: TournamentGame) -> str:
    if game.neither_came:
        return gettext("neither came, so both forfeit")
    if not shown.annulled.isdisjoint(game.players):
        return gettext("counts for nobody, as a player left early")
    if game.by_removal:
        return gettext("stopped, as a player was removed")
    if game.how == "forfeit":
        return gettext("by forfeit")
    if game.how == "corrected":
        return gettext("set by the organiser")
    return gettext("not finished") if shown.over and not game.how else ""

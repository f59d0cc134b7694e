"""A tournament's standings, its podium and one round's games."""

from dataclasses import dataclass, replace

from atoll.games.tournaments.standings import TIE_BREAKS
from atoll.games.tournaments.tournament import TournamentGame
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext, ordinal
from atoll.present.parts import Action, offered
from atoll.present.tournaments import organiser
from atoll.present.tournaments.once import once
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
    every, places = once(shown, _entrant_rows)
    rows = every[:most]
    if (own := places.get(player or 0)) is not None:
        rows[own : own + 1] = [replace(every[own], own=True)]
    if removing:
        rows = [replace(row, action=organiser.remove_action(shown, row.id)) for row in rows]
    total, columns = len(shown.standings), len(TIE_BREAKS[shown.plan.format])
    return TournamentStandings(
        gettext("Standings") if shown.rounds else count_players(total),
        rows,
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
    games, own = shown.rounds[number - 1], shown.boards[number - 1].get(player or 0)
    if player == shown.organiser.id:
        # The organiser's rows have controls, so they stay put.
        listed = (at for at in range(len(games)) if at < most or at == own)
        rows = [_game_row(shown, player, at + 1, games[at]) for at in listed]
    else:
        every, places = once(shown, _watchers_rows, number)
        rows = every[:most]
        if own is not None:
            rows[places[own] : places[own] + 1] = [_game_row(shown, player, own + 1, games[own])]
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


def _entrant_rows(shown: TournamentView) -> tuple[list[EntrantRow], dict[int, int]]:
    """As an outsider sees them, and where each entrant's is."""
    scored = any(one.points for one in shown.standings[:1])
    whys = {"withdrew": gettext("withdrew"), "absent": gettext("missed a game")}
    rows = [
        EntrantRow(
            one.entrant,
            shown.names[one.entrant],
            one.place if scored else None,
            one.points,
            one.tie_breaks,
            whys.get(one.out or "", ""),
        )
        for one in shown.standings
    ]
    return rows, {row.id: at for at, row in enumerate(rows)}


def _watchers_rows(shown: TournamentView, number: int) -> tuple[list[GameRow], dict[int, int]]:
    """A round's games, with those still to watch first, and where each of them went."""
    games = shown.rounds[number - 1]
    order = sorted(range(len(games)), key=lambda at: bool(games[at].how))
    rows = [_game_row(shown, None, at + 1, games[at]) for at in order]
    return rows, {at: place for place, at in enumerate(order)}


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

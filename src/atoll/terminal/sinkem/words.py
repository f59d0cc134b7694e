"""Sink'em in sentences."""

from math import inf, isinf

from atoll.games.sinkem.fleet import SHIPS, SQUARES
from atoll.games.sinkem.views import Day, FormerFleet, Scoreboard, Shot, Standing, Zone
from atoll.games.words import count, listing
from atoll.hall.leagues.views import Firing, ListedLeague, News
from atoll.terminal.ui.text import clip, width

_ENDINGS = {
    "last_afloat": "only one fleet was left afloat",
    "idle": "nobody fired for 14 playing days",
    "end_date": "its last day passed",
    "host": "the organiser ended it",
    "withdrawn": "the operator withdrew it",
    "given_up": "you started afresh",
}
ENTER_FLEET = "First enter your fleet: place 1 A0 E, and so on, or random. Then ready."
REFIT = "To hide a new fleet: random, or place 1 A0 E and so on. Then ready."
ALONE = "You are the only player so far. To play bots meanwhile, add --practice to your command."
LAST_DAY = "No playing day follows in this season."
WARMING_UP = "Warming up the odds engine. The first time takes about 10 seconds."
_CLOCK_TOLERANCE = 600


def duration(seconds: float, short: bool = False) -> str:
    """In its two largest units."""
    left = max(0, round(seconds))
    parts: list[str] = []
    for unit, size in ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1):
        amount, left = divmod(left, size)
        if amount or parts or size == 1:
            parts.append(f"{amount}{unit[0]}" if short else count(amount, unit))
    return " ".join(parts[:2])


def label(standing: Standing, viewer: int, room: int) -> str:
    """A player in a list. A bot's level is left out where it would cut the name short."""
    if standing.level and width(standing.title) <= room:
        return standing.title
    tag = " (you)" if standing.player == viewer else " (bot)" if standing.level else ""
    return clip(standing.name, room - len(tag)) + tag


def tell_listed(entry: ListedLeague, room: float = inf) -> str:
    """A league in a few words. Where `room` is short, what waits for the player stays longest."""
    summary = entry.summary
    parts = [count(summary.fleets, "fleet")]
    if summary.season_day:
        parts.append(f"day {summary.season_day} of {summary.options.season_days}")
    if entry.may_refit:
        parts.append("hide a new fleet")
    elif summary.state != "playing":
        parts.append(summary.state)
    elif entry.has_target:
        parts.append(f"{count(entry.shots_left, 'shot')} left")
    elif entry.has_fleet:
        parts.append("nobody to fire at")
    elif entry.played_before:
        parts.append("enter your fleet" if summary.season_day else "enter yours")
    while len(", ".join(parts)) > room:
        del parts[0]
    return ", ".join(parts)


def tell_removed(name: str) -> str:
    return f"{name} was removed from this season."


def tell_outcome(shot: Shot) -> str:
    return f"sank the {shot.ship}" if shot.ship else shot.result


def tell_shot(shot: Shot) -> str:
    return f"{shot.shooter} fired at {shot.target}, {shot.square}: {tell_outcome(shot)}."


def tell_firing(firing: Firing) -> str:
    shot = firing.shot
    if shot.ship:
        told = (
            f"{shot.square}: you sank {shot.target}'s {shot.ship}! {count(shot.points, 'point')}."
        )
        return told + (" That was their last ship." if firing.fleet_sunk else "")
    return f"{shot.square}: hit! 1 point." if shot.points else f"{shot.square}: miss."


def season_day(day: Day) -> str:
    """Nothing in a season without a length."""
    return f"Day {day.season_day} of {day.options.season_days}" if day.season_day else ""


def last_day(day: Day) -> str:
    return day.last_day.text if day.last_day else ""


def tell_day(day: Day) -> str:
    before = f"{season_day(day)}. " if day.season_day else ""
    after = f" {last_day(day)}." if day.last_day else ""
    return f"{before}{_tell_shots(day)}{after}"


def _tell_shots(day: Day) -> str:
    if day.no_shooting and day.has_fleet:
        return day.no_shooting.message
    if day.no_joining and not day.has_fleet:
        return day.no_joining.message
    if day.number:
        return f"Day {day.number}: {count(day.shots_left, 'shot')} left. Type end for the next day."
    if day.closed:
        return day.closed.message
    then = LAST_DAY if isinf(day.next_day) else f"The next day begins in {duration(day.next_day)}."
    return f"{count(day.shots_left, 'shot')} left. {then} {tell_clock(day)}".strip()


def tell_clock(day: Day) -> str:
    if day.clock_behind < _CLOCK_TOLERANCE:
        return ""
    return (
        f"The league's time is {duration(day.clock_behind)} ahead of this clock. "
        "The operator can run 'atoll admin league fix-clock'."
    )


def tell_result(scoreboard: Scoreboard) -> str:
    told = f"Season {scoreboard.season} is over: {_ENDINGS[scoreboard.ending or 'host']}."
    winners = scoreboard.winners
    if not winners:
        return told
    if not winners[0].score:
        return f"{told} Nobody scored."
    names = listing([w.name for w in winners]) if len(winners) < 5 else f"{len(winners)} players"
    verb = "won" if len(winners) == 1 else "shared the win"
    return f"{told} {names} {verb} with {count(winners[0].score, 'point')}."


def tell_night(news: News, player: int) -> str:
    """What the bots did as a day of practice ended."""
    return tell_news(news, player, "by the bots") if news.shots else "The bots did not fire."


def tell_news(news: News, player: int, which: str = "") -> str:
    """The running season's news in brief, with what matters most: the player's own ships."""
    which = which or ("so far in this season" if news.finished else "since your last visit")
    if not news.shots:
        return f"No shots {which}."
    at_you = news.shots.at(player)
    told = f"{count(len(news.shots), 'shot')} {which}, {len(at_you) or 'none'} at you."
    if hits := sum(shot.result != "miss" for shot in at_you):
        told += f" You took {count(hits, 'hit')}."
    return told + "".join(f" {s.shooter} sank your {s.ship}." for s in at_you if s.ship)


def tell_zone(marks: str, chart: str | None) -> list[str]:
    """Ships, hits and misses as lists of squares: a grid is hard to listen to."""
    lines = []
    for ship in SHIPS.values() if chart else ():
        where = _where(chart or "", ship.number)
        lines.append(f"Ship {ship.number}, {ship.name}, {ship.length} long: {where}.")
    for wanted, label in ("x", "Hits"), ("o", "Misses"):
        if squares := [str(s) for s, mark in zip(SQUARES, marks, strict=True) if mark == wanted]:
            lines.append(f"{label}: {', '.join(squares)}.")
    return lines


def tell_former(old: FormerFleet) -> str:
    ships = ", ".join(f"{ship.name} {_where(old.chart, ship.number)}" for ship in SHIPS.values())
    return f"Fleet {old.number}, sunk and replaced: {ships}."


def _where(chart: str, ship: int) -> str:
    first, last = chart.find(str(ship)), chart.rfind(str(ship))
    return f"{SQUARES[first]} to {SQUARES[last]}" if first >= 0 else "not placed"


def tell_afloat(zone: Zone) -> str:
    names = [SHIPS[number].name for number in zone.afloat]
    return f"Afloat: {listing(names)}." if names else "The whole fleet is sunk."

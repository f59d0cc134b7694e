"""A league's day in sentences, for bulletins and channels. It never says where anything lies."""

from collections import Counter

from atoll.games.sinkem.fleet import ship_label
from atoll.games.sinkem.views import Scoreboard, Shot
from atoll.hall.leagues.digest import Digest, LeagueDay, PlayedDay
from atoll.language import date_words, gettext, listing, ngettext, ordinal
from atoll.present.sinkem.words import MOST_NAMED, count_points
from atoll.present.some_of import some_of

_MOST_SINKINGS = 10
_MOST_CLIMBERS = 3
_MOST_LISTED = 9


def digest_news(digest: Digest) -> list[str]:
    """Empty if nobody fired yesterday."""
    return [sentence for day in digest.played for sentence in day_news(day)]


def day_name(day: LeagueDay) -> str:
    date = f"{date_words(day.begins, 'EEEE')} {date_words(day.begins, 'MMMMd')}"
    if not day.ends:
        return date
    begins, ends = f"{day.begins:%H:%M}", f"{day.ends:%H:%M}"
    return gettext("{date}, {begins} to {ends}", date=date, begins=begins, ends=ends)


def day_news(day: PlayedDay) -> list[str]:
    news = _tell_shots(day.shots)
    if day.refitted:
        news.append(
            ngettext(
                "{names} came back with a new fleet.",
                "{names} came back with new fleets.",
                len(day.refitted),
                names=some_of(day.refitted, _MOST_LISTED),
            )
        )
    return [*news, *_tell_sinkings(day.shots), *_tell_moves(day), *_tell_absent(day)]


def _tell_shots(shots: list[Shot]) -> list[str]:
    scored: Counter[str] = Counter()
    for shot in shots:
        scored[shot.shooter] += shot.points
    hits, sunk = sum(s.result != "miss" for s in shots), sum(s.result == "sunk" for s in shots)
    news = [
        ngettext(
            "{count} player fired {shots}: {hits}, {ships}.",
            "{count} players fired {shots}: {hits}, {ships}.",
            len(scored),
            shots=ngettext("{count} shot", "{count} shots", len(shots)),
            hits=ngettext("{count} hit", "{count} hits", hits),
            ships=ngettext("{count} ship sunk", "{count} ships sunk", sunk),
        )
    ]
    if best := max(scored.values()):
        names = [name for name, points in scored.items() if points == best]
        many = ngettext("{count} player", "{count} players", len(names))
        news.append(
            ngettext(
                "{names} scored most, with {points}.",
                "{names} scored most, with {points}.",
                len(names),
                names=many if len(names) > MOST_NAMED else listing(names),
                points=count_points(best),
            )
        )
    return news


def _tell_sinkings(shots: list[Shot]) -> list[str]:
    sinkings = [shot for shot in shots if shot.ship]
    told = set(sorted(sinkings, key=lambda shot: not shot.fatal)[:_MOST_SINKINGS])
    news = [_tell_sinking(shot) for shot in sinkings if shot in told]
    if rest := len(sinkings) - len(told):
        news.append(ngettext("{count} more ship went down.", "{count} more ships went down.", rest))
    return news


def _tell_sinking(shot: Shot) -> str:
    """As `describe_shot`, but with no square."""
    shooter, target, ship = shot.shooter, shot.target, ship_label(shot.ship or "")
    if shot.fatal:
        return gettext(
            "{shooter} sank {target}'s last ship, the {ship}.",
            shooter=shooter,
            target=target,
            ship=ship,
        )
    return gettext("{shooter} sank {target}'s {ship}.", shooter=shooter, target=target, ship=ship)


def _tell_moves(day: PlayedDay) -> list[str]:
    news, after = [], day.scoreboard
    if took_over := _sole_leader(after) not in (None, _sole_leader(day.before)):
        news.append(gettext("{name} took the lead.", name=after.ranking[0].name))
    was = {one.player: one.place for one in day.before.players}
    climbers = [
        (places, one)
        for one in after.ranking[took_over:]
        if (places := was.get(one.player, 0) - one.place) > 0
    ]
    return news + [
        ngettext(
            "{name} moved up {count} place, to {place}.",
            "{name} moved up {count} places, to {place}.",
            places,
            name=one.name,
            place=ordinal(one.place),
        )
        for places, one in sorted(climbers, key=lambda pair: -pair[0])[:_MOST_CLIMBERS]
    ]


def _tell_absent(day: PlayedDay) -> list[str]:
    """Only of people who had the whole day to fire in."""
    afloat = {one.player for one in day.before.players if one.ships_left and not one.level}
    afloat -= {shot.shooter_id for shot in day.shots}
    absent = [one.name for one in day.scoreboard.players if one.ships_left and one.player in afloat]
    if not absent or day.scoreboard.ending:
        return []
    names = some_of(absent, _MOST_LISTED)
    return [ngettext("{names} didn't fire.", "{names} didn't fire.", len(absent), names=names)]


def _sole_leader(board: Scoreboard) -> int | None:
    first = [one for one in board.ranking if one.place == 1]
    return first[0].player if len(first) == 1 and first[0].score else None

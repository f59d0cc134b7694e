"""A zone as lists of squares, since a grid is hard to listen to."""

from atoll.games.sinkem.fleet import SHIPS, SQUARES
from atoll.games.sinkem.views import FormerFleet, Zone
from atoll.language import gettext, listing, ngettext


def describe_zone(zone: Zone) -> list[str]:
    if zone.former:
        heading = ngettext(
            "{name}'s zone has taken {count} shot since its refit.",
            "{name}'s zone has taken {count} shots since its refit.",
            len(zone.shots),
            name=zone.name,
        )
    else:
        heading = ngettext(
            "{name}'s zone has taken {count} shot.",
            "{name}'s zone has taken {count} shots.",
            len(zone.shots),
            name=zone.name,
        )
    lines = [heading, *(describe_chart(zone.chart) if zone.chart else ())]
    if hits := _marked(zone.marks, "x"):
        lines.append(gettext("Hits: {squares}.", squares=hits))
    if misses := _marked(zone.marks, "o"):
        lines.append(gettext("Misses: {squares}.", squares=misses))
    if afloat := [SHIPS[number].label for number in zone.afloat]:
        lines.append(gettext("Afloat: {ships}.", ships=listing(afloat)))
    else:
        lines.append(gettext("The whole fleet is sunk."))
    return [*lines, *map(_describe_former, zone.former)]


def describe_chart(chart: str) -> list[str]:
    return [
        gettext(
            "Ship {number}, {ship}, {length} long: {where}.",
            number=ship.number,
            ship=ship.label,
            length=ship.length,
            where=_where(chart, ship.number),
        )
        for ship in SHIPS.values()
    ]


def _describe_former(old: FormerFleet) -> str:
    ships = ", ".join(f"{ship.label} {_where(old.chart, ship.number)}" for ship in SHIPS.values())
    return gettext("Fleet {number}, sunk and replaced: {ships}.", number=old.number, ships=ships)


def _marked(marks: str, wanted: str) -> str:
    return ", ".join(str(SQUARES[at]) for at, mark in enumerate(marks) if mark == wanted)


def _where(chart: str, ship: int) -> str:
    first, last = chart.find(str(ship)), chart.rfind(str(ship))
    if first < 0:
        return gettext("not placed")
    return gettext("{first} to {last}", first=SQUARES[first], last=SQUARES[last])

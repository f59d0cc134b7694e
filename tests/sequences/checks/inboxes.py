"""A player's inbox tells what the tables and tournaments do."""

from atoll.games.atoms.online.events import Seat
from atoll.language import ordinal
from atoll.present.inbox import entry_text


async def check(world):
    for person in world.people.values():
        if not person.banned and person.id in world.changed.inboxes:
            entries = await world.hall_of(person).inbox.of(person.actor)
            _check_tables(world, person, [one for one in entries if one.table])
            for entry in entries:
                if entry.tournament and not entry.table:
                    _check_place(world, person, entry)
                elif entry.kind == "shots_left":
                    _check_shots(world, person, entry)


def _check_tables(world, person, entries):
    listed = {entry.table for entry in entries}
    stale = [world.label_of(id) for id in listed - world.unfinished.keys()]
    world.expect(not stale, "an inbox has no finished table", (person.label, stale))
    for id, table in world.unfinished.items():
        card, detail = table.card, f"{person.label} at {world.label_of(id)}"
        if table.mover and table.mover.player == person.id and not card.solo:
            world.expect(id in listed, "an inbox has each turn", detail)
        elif id in listed and Seat(person.id, reserved=True) in card.seats:
            unwanted = person.keeps_away(world.by_id[card.host])
            world.expect(not unwanted, "an inbox has no offer from the blocked", detail)


def _check_place(world, person, entry):
    shown = world.tournaments[entry.tournament]
    place = next((one.place for one in shown.standings if one.entrant == person.id), 0)
    text = entry_text(entry)
    told = f"{ordinal(place)} of {len(shown.standings)}" in text
    world.expect(shown.over and told, "an inbox gives a tournament's place", (place, text))


def _check_shots(world, person, entry):
    zones = world.leagues[entry.league].zones
    left = sum(zone.shots_left for zone in zones if zone.standing.player == person.id)
    world.expect(entry.about.shots == left, "an inbox counts the shots left", entry.about)

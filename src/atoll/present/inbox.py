"""What waits for a player, in words: in their inbox, and in a reminder."""

from atoll.games.sinkem.fleet import ship_label
from atoll.hall.notifications.inbox import (
    AtTable,
    BackupFailed,
    GuestsAsking,
    InBattle,
    InboxEntry,
    InLeague,
    ReportsWaiting,
)
from atoll.hall.notifications.reminders.reminder import FleetDue, Losses, ReminderFacts, ShotsDue
from atoll.language import amount, gettext, listing, ngettext
from atoll.present.sinkem.words import describe_result
from atoll.present.some_of import some_of
from atoll.present.terms import describe_terms
from atoll.present.tournaments.words import describe_place


def entry_text(entry: InboxEntry) -> str:
    """With no full stop."""
    about = entry.about
    if isinstance(about, AtTable):
        return _at_table(about, bool(entry.tournament))
    if isinstance(about, InLeague):
        return _in_league(about)
    if isinstance(about, InBattle):
        return _in_battle(about)
    if isinstance(about, BackupFailed):
        return gettext("The daily backup failed")
    if isinstance(about, GuestsAsking):
        return ngettext(
            "{count} guest asks to be let back in",
            "{count} guests ask to be let back in",
            about.requests,
        )
    if isinstance(about, ReportsWaiting):
        count = about.names_and_messages
        return ngettext("{count} report to look at", "{count} reports to look at", count)
    over = gettext("{tournament} is over.", tournament=about.plan.name)
    return f"{over} {describe_place(about.place or 0, about.players, about.shared)}"


def tell_of_page(link: str | None, path: str) -> str:
    """For a terminal, which has no screen for it."""
    return gettext("Open {link} in a browser.", link=f"{link or '/'}{path}")


def entry_fields(entry: InboxEntry) -> dict[str, object]:
    """As the API, `status --json` and line mode give it."""
    places = {"table": entry.table, "league": entry.league, "tournament": entry.tournament}
    return {"kind": entry.kind, "text": entry_text(entry), **places, "begun": entry.begun}


def word_reminder(facts: ReminderFacts) -> str:
    match facts:
        case Losses():
            return _losses(facts)
        case ShotsDue(entry, left):
            hours, minutes = round(left / 3600), int(left / 60) + 1
            time = amount(hours, "hour") if left >= 3600 else amount(minutes, "minute")
            return f"{entry_text(entry)}. {gettext('The day ends in {time}.', time=time)}"
        case FleetDue(entry, ended):
            return f"{describe_result(ended) if ended else ''} {entry_text(entry)}.".lstrip()
    return f"{entry_text(facts)}."


def _at_table(about: AtTable, in_tournament: bool) -> str:
    others = listing(about.others)
    match about.what:
        case "begun" if in_tournament:
            return gettext("Your tournament game against {names} has begun", names=others)
        case "begun":
            return gettext("Your game against {names} has begun", names=others)
        case "challenge":
            terms = describe_terms(about.terms)
            return gettext("{name} challenges you: {terms}", name=others, terms=terms)
        case "rematch":
            return gettext("A rematch is offered, against {names}", names=others)
        case "turn" if others:
            return gettext("Your turn against {names}", names=others)
    return gettext("Your turn in a game on one device")


def _in_battle(about: InBattle) -> str:
    names = some_of(about.others, 3)
    match about.what:
        case "challenge":
            return gettext("{name} challenges you to a Sink'em battle", name=names)
        case "rematch":
            return gettext("A rematch is offered, against {names}", names=names)
        case "fleet":
            return gettext("Hide your fleet for the battle against {names}", names=names)
        case "begun":
            return gettext("Your battle against {names} has begun", names=names)
    return gettext("Fire your shots in the battle against {names}", names=names)


def _in_league(about: InLeague) -> str:
    if about.what == "shots":
        return ngettext(
            "{count} shot to fire in {league}",
            "{count} shots to fire in {league}",
            about.shots,
            league=about.name,
        )
    if about.what == "refit":
        return gettext("Hide a new fleet in {league}", league=about.name)
    return gettext(
        "Enter your fleet for season {number} of {league}", number=about.season, league=about.name
    )


def _losses(losses: Losses) -> str:
    shooters = list(dict.fromkeys(shot.shooter for shot in losses.sinkings))
    sank = ngettext(
        "{names} sank your {ships} in {league}.",
        "{names} sank your {ships} in {league}.",
        len(shooters),
        names=listing(shooters),
        ships=listing([ship_label(shot.ship) for shot in losses.sinkings if shot.ship]),
        league=losses.league,
    )
    if losses.afloat:
        left = ngettext(
            "You have {count} ship left.", "You have {count} ships left.", losses.afloat
        )
        return f"{sank} {left}"
    told = [sank, gettext("Your whole fleet is down.")]
    if losses.refit == "now":
        told.append(gettext("You can hide a new one now."))
    elif losses.refit:
        told.append(gettext("You can hide a new one on the next playing day."))
    return " ".join(told)

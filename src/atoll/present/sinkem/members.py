"""A league's members, and what its organiser can do for each."""

from dataclasses import dataclass

from atoll.games.sinkem.views import ZoneSummary
from atoll.hall.actors import Person
from atoll.hall.leagues.views import OrganiserView, Overview
from atoll.language import gettext
from atoll.present.parts import Action, Question, offered
from atoll.present.sinkem.words import count_points


@dataclass(frozen=True, slots=True)
class LeagueMember:
    id: int
    name: str
    has_profile: bool
    facts: str
    actions: tuple[Action, ...]


def members_with_fleets(seen: Overview, own: OrganiserView) -> list[LeagueMember]:
    members = []
    for zone in seen.zones:
        one, bot = Person(zone.standing.player, zone.standing.name), bool(zone.standing.level)
        actions = offered(not bot and _recover(seen, one), _remove(seen, own, one, zone))
        members.append(LeagueMember(*one, not bot, _describe_fleet(seen, zone), actions))
    return members


def members_without(seen: Overview, own: OrganiserView) -> list[LeagueMember]:
    def member(one: Person, facts: str, action: Action | None = None) -> LeagueMember:
        return LeagueMember(*one, True, facts, offered(_recover(seen, one), action))

    listed = {zone.standing.player for zone in seen.zones}
    listed |= {one.id for one in (*own.invited, *own.removed, seen.organiser) if one}
    return [
        *(member(one, gettext("invited"), _remove(seen, own, one, None)) for one in own.invited),
        *(member(one, gettext("played before")) for one in seen.recoveries if one.id not in listed),
        *(member(one, gettext("removed"), _readmit(seen, one)) for one in own.removed),
    ]


def _describe_fleet(seen: Overview, zone: ZoneSummary) -> str:
    level, score = zone.standing.level, zone.standing.score
    facts = [gettext("level {level} bot", level=level)] if level else []
    facts.append(count_points(score))
    if not zone.afloat:
        facts.append(gettext("sunk"))
    elif zone.fired_today:
        facts.append(gettext("fired today"))
    elif seen.state == "playing":
        facts.append(gettext("hasn't fired today"))
    return " · ".join(facts)


def _remove(seen: Overview, own: OrganiserView, one: Person, zone: ZoneSummary | None) -> Action:
    """The hall refuses a removal that would end the season, unless this has warned of it."""
    season, ends = seen.scoreboard.season, one.id in own.removal_ends_season
    command = {"do": "remove_fleet", "league": seen.league.id, "season": season}
    command |= {"player": one.id, "may_end_season": ends}
    detail, done = _describe_loss(seen, one, zone), gettext("{name} was removed.", name=one.name)
    plainly = gettext("Remove the fleet")
    if ends:
        plainly = gettext("Remove and end the season")
        detail += " " + gettext(
            "This ends season {season}, since too few fleets would be left afloat."
            " The highest score wins.",
            season=season,
        )
    voiding = gettext("Remove, and take back the points scored on it")
    choices = (
        Action("keep_points", plainly, command, done=done, key="y"),
        Action("void_points", voiding, {**command, "void_points": True}, done=done, key="v"),
    )
    title = gettext("Remove {name}?", name=one.name)
    return Action(
        "remove",
        gettext("Remove"),
        None if zone else command,
        choices=choices if zone else (),
        question=Question(title, detail, "" if zone else gettext("Remove them")),
        done=done,
        full_label=gettext("Remove {name}", name=one.name),
        key="x",
        tone="danger",
    )


def _describe_loss(seen: Overview, one: Person, zone: ZoneSummary | None) -> str:
    if zone and zone.standing.level:
        return gettext("The bot leaves the league for good.")
    if seen.organiser and one.id == seen.organiser.id:
        return gettext(
            "You lose this season's fleet and score. You still run the league, and can play in"
            " the next."
        )
    if seen.day.options.invite_only and zone:
        return gettext(
            "They lose their fleet, their score and their invitation, so they can't even watch."
            " No invitation works for them this season, unless you readmit them."
        )
    if seen.day.options.invite_only:
        return gettext(
            "They lose their invitation, so they can't even watch. No invitation works for them"
            " this season, unless you readmit them."
        )
    if zone:
        return gettext(
            "They lose their fleet and their score for this season. They can watch it, and play"
            " in the next."
        )
    return gettext("They can't enter a fleet this season. They can watch it, and play in the next.")


def _readmit(seen: Overview, one: Person) -> Action:
    return Action(
        "readmit",
        gettext("Readmit"),
        {"do": "readmit", "league": seen.league.id, "player": one.id},
        done=gettext(
            "{name} is invited again. A removed fleet stays out until next season.", name=one.name
        ),
        full_label=gettext("Readmit {name}", name=one.name),
        key="a",
    )


def _recover(seen: Overview, one: Person) -> Action | None:
    """Its answer has the link's `secret`."""
    if one not in seen.recoveries or one == seen.organiser:
        return None
    detail = gettext(
        "For a guest who can't get back in. Whoever opens the link is signed in as them, so they"
        " and the league are told that you made one."
    )
    title = gettext("Let {name} back in?", name=one.name)
    return Action(
        "recover",
        gettext("Recover"),
        {"do": "recover", "league": seen.league.id, "player": one.id},
        question=Question(title, detail, gettext("Make the link")),
        unavailable=str(seen.recoveries[one] or ""),
        full_label=gettext("Recover {name}", name=one.name),
        key="r",
    )

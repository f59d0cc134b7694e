"""What happened while a player was away, in brief. Their own ships matter most."""

from collections.abc import Sequence

from atoll.games.sinkem.fleet import ship_label
from atoll.games.sinkem.views import Shot
from atoll.hall.leagues.views import Damage, News, Unread
from atoll.language import gettext, listing, ngettext
from atoll.present.sinkem.words import Named, describe_shot


def describe_news(news: News, viewer: int) -> str:
    """Of the running season."""
    fired = len(news.shots)
    if news.finished:
        told = ngettext(
            "{count} shot so far in this season.", "{count} shots so far in this season.", fired
        )
    elif fired:
        told = ngettext(
            "{count} shot since your last visit.", "{count} shots since your last visit.", fired
        )
    else:
        told = gettext("No shots since your last visit.")
    return _with_damage(told, news, viewer, str)


def describe_bots_turn(news: News, viewer: int, named: Named = str) -> str:
    """What they did as a day of practice ended."""
    if not (fired := len(news.shots)):
        return gettext("The bots did not fire.")
    told = ngettext("The bots fired {count} shot.", "The bots fired {count} shots.", fired)
    return _with_damage(told, news, viewer, named)


def describe_unread(unread: Unread, viewer: int, named: Named = str) -> str:
    if not unread.total:
        return ""
    known = [one.shot for one in unread.shots if one.shot.target_id == viewer]
    fired = ngettext("{count} shot fired.", "{count} shots fired.", unread.total)
    return f"{fired} {_damage(unread.at_me, known, viewer, named)}"


def _with_damage(told: str, news: News, viewer: int, named: Named) -> str:
    taken = news.shots.at(viewer)
    return f"{told} {_damage(Damage.of(taken), taken, viewer, named)}" if news.shots else told


def _damage(damage: Damage, latest: Sequence[Shot], viewer: int, named: Named) -> str:
    if not damage.shots:
        return gettext("None came at you.")
    told = [ngettext("{count} came at you.", "{count} came at you.", damage.shots)]
    if damage.hits:
        told.append(ngettext("You took {count} hit.", "You took {count} hits.", damage.hits))
    else:
        told.append(gettext("You took no hits."))
    sinkings = [shot for shot in latest if shot.ship]
    # By count and not by name, since after a refit the same ship can be lost again.
    if earlier := damage.sunk[: len(damage.sunk) - len(sinkings)]:
        told.append(gettext("You lost your {ships}.", ships=listing([*map(ship_label, earlier)])))
    return " ".join([*told, *(describe_shot(shot, viewer, named) for shot in sinkings)])

"""A league's chat channel, for its organiser."""

from dataclasses import dataclass

from atoll.hall.notifications.addresses import service_label
from atoll.hall.notifications.webhooks import WebhookStatus
from atoll.language import ago, gettext, ngettext
from atoll.present.parts import Action, Question, offered


@dataclass(frozen=True, slots=True)
class LeagueChannel:
    where: str
    """Where posts go, or with no channel, what one is for."""
    last_post: str
    failing: bool
    actions: tuple[Action, ...]
    """`connect`, or else `test` and perhaps `disconnect`: the routes of `webhook`."""


def league_channel(hook: WebhookStatus | None, now: float) -> LeagueChannel:
    if not hook:
        purpose = gettext(
            "Each day's news and each season's result can be posted to Slack, Discord, Teams or"
            " Google Chat. Everybody there sees the names and scores."
        )
        return LeagueChannel(purpose, "", False, (Action("connect", gettext("Connect"), key="c"),))
    service = service_label(hook.service)
    where = gettext("Posts go to {service}.", service=service)
    if hook.by_operator:
        where = gettext("Posts go to {service}, as the hall's operator set.", service=service)
    told = [_describe_last_post(hook, now)]
    if hook.waiting:
        told.append(
            ngettext(
                "{count} post waiting to be sent.",
                "{count} posts waiting to be sent.",
                hook.waiting,
            )
        )
    tested = gettext("The test was posted. Look for it in the channel.")
    question = Question(
        gettext("Stop posting to the channel?"),
        gettext("To start again, you will need to paste a webhook's URL."),
        gettext("Stop posting"),
    )
    actions = offered(
        Action("test", gettext("Send a test"), done=tested, key="t"),
        not hook.by_operator
        and Action("disconnect", gettext("Disconnect"), question=question, key="x", tone="danger"),
    )
    return LeagueChannel(where, " ".join(told), bool(hook.trouble), actions)


def _describe_last_post(hook: WebhookStatus, now: float) -> str:
    if not hook.tried:
        return gettext("Nothing has been posted yet.")
    seconds = max(60, int(now - hook.tried))
    unit = next(size for size in (86400, 3600, 60) if seconds >= size)
    when = ago(seconds // unit * unit)
    if hook.trouble:
        return gettext("The last post, {ago}, failed: {why}.", ago=when, why=hook.trouble)
    return gettext("The last post, {ago}, arrived.", ago=when)

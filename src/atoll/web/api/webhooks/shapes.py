"""What is taken and sent about a league's webhook."""

from typing import cast

from typing_extensions import TypedDict

from atoll.commands.fields import Body
from atoll.hall.notifications.addresses import ChatService, service_label
from atoll.hall.notifications.webhooks import WebhookStatus


class NewWebhook(Body):
    url: str
    """At Slack, Discord, Teams or Google Chat, of up to 2,000 characters. It is never sent back."""


class WebhookJson(TypedDict):
    service: ChatService
    label: str
    """The service's name, for people."""
    address: str | None
    """The URL without its secret part. Null if the operator set it."""
    by_operator: bool
    """If so, the organiser can test it, but not replace or remove it."""
    tried: float | None
    trouble: str | None
    """What went wrong with the last post or test."""
    waiting: int
    """How many posts are still to be sent."""


class LeagueWebhookJson(TypedDict):
    webhook: WebhookJson | None


def league_webhook(status: WebhookStatus | None) -> LeagueWebhookJson:
    if status is None:
        return {"webhook": None}
    return {
        "webhook": {
            "service": cast(ChatService, status.service),
            "label": service_label(status.service),
            "address": status.public_url,
            "by_operator": status.by_operator,
            "tried": status.tried,
            "trouble": status.trouble,
            "waiting": status.waiting,
        }
    }

"""A post to a league's channel, and the form in which each service takes it.

Its text holds names, which may be anything. Its links are the hall's own.
"""

import html
from collections.abc import Callable
from typing import Any

from msgspec import Struct, json

_SUPPRESS_EMBEDS = 4
# Look-alikes for what mentions and disguised links are made of. With & a name could spell them.
_HARMLESS = str.maketrans("@&<>[]`", "\uff20\uff06\u2039\u203a()'")


class ChannelPost(Struct, frozen=True, tag_field="kind", tag="worded"):
    text: str
    links: tuple[tuple[str, str], ...] = ()
    """Each is a label and a URL."""


def request_body(service: str, post: ChannelPost) -> tuple[str, bytes]:
    """With its content type."""
    if service == "ntfy":
        # It turns a message of 4,096 bytes or more into an attachment.
        return "text/plain; charset=utf-8", _with_links(post.text, post, 4095).encode()
    return "application/json; charset=utf-8", json.encode(_AS_JSON[service](post))


def for_any_service(post: ChannelPost, most: int) -> str:
    """As plain text of at most this many bytes."""
    return _with_links(post.text.translate(_HARMLESS), post, most)


def _discord(post: ChannelPost) -> dict[str, Any]:
    # Within a code block there are no links, mentions or markup, and only a backtick can end it.
    links = "".join(f"\n{label}: {url}" for label, url in post.links)
    text = _within(post.text.replace("`", "'"), 2000 - 8 - len(links))
    content = f"```\n{text}\n```{links}"
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}


def _slack(post: ChannelPost) -> dict[str, Any]:
    safe = _within(html.escape(post.text, quote=False), 3000)
    texts: list[dict[str, Any]] = [{"type": "plain_text", "text": safe, "emoji": False}]
    if post.links:
        texts.append({"type": "mrkdwn", "text": _angled_links(post)})
    # The outer text is what a notification shows.
    heading = post.text.partition("\n")[0].translate(_HARMLESS)
    blocks = [{"type": "section", "text": text} for text in texts]
    return {"text": heading, "mrkdwn": False, "blocks": blocks}


def _teams(post: ChannelPost) -> dict[str, Any]:
    # A TextBlock would be read as Markdown, and a TextRun is not.
    body: list[dict[str, Any]] = []
    spacing = "None"
    for line in _within(post.text.translate(_HARMLESS), 4000).split("\n"):
        if line:
            run = {"type": "TextRun", "text": line, "weight": "Default" if body else "Bolder"}
            body.append({"type": "RichTextBlock", "inlines": [run], "spacing": spacing})
        spacing = "None" if line else "Medium"
    actions = [{"type": "Action.OpenUrl", "title": label, "url": url} for label, url in post.links]
    card = {"type": "AdaptiveCard", "version": "1.4", "body": body, "actions": actions}
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _google_chat(post: ChannelPost) -> dict[str, Any]:
    text = _within(post.text.translate(_HARMLESS), 3500)
    return {"text": f"```\n{text}\n```\n{_angled_links(post)}".rstrip()}


_AS_JSON: dict[str, Callable[[ChannelPost], dict[str, Any]]] = {
    "discord": _discord,
    "slack": _slack,
    "teams": _teams,
    "google-chat": _google_chat,
}


def _angled_links(post: ChannelPost) -> str:
    return "\n".join(f"<{url}|{label}>" for label, url in post.links)


def _with_links(text: str, post: ChannelPost, most: int) -> str:
    """A link that would take more than half the room is left out."""
    links = "\n"
    for label, url in post.links:
        more = f"{links}\n{label}: {url}"
        links = more if len(more.encode()) <= most / 2 else links
    links = links.rstrip()
    return _within(text, most - len(links.encode())) + links


def _within(text: str, most: int) -> str:
    """As many whole lines as fit. However a service counts characters, bytes are no fewer."""
    data = text.encode()
    if len(data) <= most:
        return text
    start = data[: max(0, most - 4)].decode(errors="ignore")
    lines = start.rpartition("\n")[0]
    return f"{lines or start}\n..."[:most]

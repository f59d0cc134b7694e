"""One SSH session, from its command to its exit status."""

from collections.abc import Awaitable

from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor
from atoll.hall.runtime.runtime import log
from atoll.language import Reader, gettext, language_in, speaking_to
from atoll.present.accounts.account import tell_of_account
from atoll.tasks import until_one_ends
from atoll.terminal.line_mode.dialogue import render
from atoll.terminal.ssh.channel import Channel
from atoll.terminal.ssh.identity import Identity
from atoll.terminal.ssh.line_mode import talk
from atoll.terminal.ssh.request import SshCommand, help_text, parse
from atoll.terminal.ssh.scores import tell_scores
from atoll.terminal.ssh.screens import show_screens
from atoll.terminal.ssh.service import SshService
from atoll.terminal.ssh.status import tell_status
from atoll.terminal.ssh.who import tell_who
from atoll.terminal.ui.errors import without_details


async def run_session(service: SshService, channel: Channel, identity: Identity) -> None:
    with speaking_to(Reader(language_in(channel.environment), service.hall.languages.default)):
        await _run(service, channel, identity)


async def _run(service: SshService, channel: Channel, identity: Identity) -> None:
    status = 1
    try:
        await until_one_ends(
            _serve(service, channel, identity), channel.gone.wait(), service.guard()
        )
        status = 0
    except Refusal as refusal:
        channel.say(without_details(refusal).message, error=True)
    except Exception:
        log.exception("An SSH session failed.")
        channel.say(gettext("Something went wrong in the hall. Every move is saved."), error=True)
    finally:
        channel.exit(status)


async def _serve(service: SshService, channel: Channel, identity: Identity) -> None:
    hall, request = service.hall, parse(channel.command)
    if request.on_screen:
        if not channel.has_terminal or channel.environment["TERM"] == "dumb":
            why = gettext(
                "The screens need a terminal: add -t before the address. For line mode, "
                "give the command 'sinkem --text' or 'atoms --text'."
            )
            raise Refusal("no_terminal", why)
        await show_screens(service, channel, identity, request)
        await _see_guest_off(service, channel, identity)
    elif request.word == "help":
        channel.say(help_text())
    elif request.word == "status":
        await _report(channel, tell_status(hall, identity, request.json), request.json)
    elif request.word == "who":
        await _report(channel, tell_who(hall, identity, request.json), request.json)
    elif request.word == "scores":
        scores = tell_scores(hall, identity, request.league, request.json)
        await _report(channel, scores, request.json)
    elif request.word == "join":
        identity.invitation = request.code
        actor = await _player(service, identity)
        channel.say(gettext("You are {name} in this hall.", name=actor.name))
        await _see_guest_off(service, channel, identity)
    elif request.word == "link":
        if not (identity.key or identity.offered):
            raise Refusal(
                "no_key", gettext("Your client offered no key. Make one with ssh-keygen.")
            )
        actor = await identity.redeem(hall, request.code)
        channel.say(
            gettext("Your key now signs in as {name}. Connect under that name.", name=actor.name)
        )
        if (account := await hall.accounts.account(actor)).recovered:
            channel.say(tell_of_account(account))
    else:
        await _serve_player(service, channel, identity, request, await _player(service, identity))


async def _report(channel: Channel, report: Awaitable[str], as_json: bool) -> None:
    """A script that asked for JSON gets a line of it for a refusal too."""
    try:
        channel.say(await report)
    except Refusal as refusal:
        if as_json:
            channel.say(render(without_details(refusal), as_json=True))
        raise


async def _serve_player(
    service: SshService, channel: Channel, identity: Identity, request: SshCommand, actor: Actor
) -> None:
    hall = service.hall
    await hall.languages.speak_to(actor)
    if later := (await hall.accounts.account(actor)).later_sign_in:
        channel.say(later.text, error=True)
    if request.word == "code":
        channel.say(await hall.accounts.new_code(actor))
        return
    with hall.limits.connections.hold(actor.id):
        await until_one_ends(talk(service, channel, actor, request), hall.feed.guard(actor))
    await _see_guest_off(service, channel, identity)


async def _see_guest_off(service: SshService, channel: Channel, identity: Identity) -> None:
    hall = service.hall
    if (guest := identity.actor) and (code := await hall.accounts.keys.guest_code(guest)):
        advice = gettext(
            "To come back as {name} within a week, enter this one-time code:", name=guest.name
        )
        channel.say(f"{advice}\n{code}", error=True)


async def _player(service: SshService, identity: Identity) -> Actor:
    """There is no screen to ask on, so whoever is not known must have a free name."""
    hall = service.hall
    try:
        return await identity.recognise(hall) or await identity.enrol(hall, identity.name)
    except Refusal as refusal:
        if refusal.code != "name_taken":
            raise
        advice = gettext("To sign in, connect with no command, or with 'link CODE'.")
        raise Refusal(refusal.code, f"{refusal} {advice}") from None

"""Signing in through the company's provider, and making that the only way in."""

import json
from contextlib import suppress
from typing import NamedTuple

from atoll.games.names import BOT_MARK, LONGEST_NAME, clean_name
from atoll.games.refusal import Refusal, quote, refusal_of
from atoll.hall.accounts import credentials, let_in, registration
from atoll.hall.accounts.credentials import SignedIn
from atoll.hall.accounts.provider import Attempt, Identity, Provider
from atoll.hall.actors import Actor, Operator, check_actor, player_of, unless_banned
from atoll.hall.moderation.record import record
from atoll.hall.runtime.limits import network
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.language import gettext
from atoll.store import admission, company_logins, players
from atoll.store import credentials as stored
from atoll.store.credentials import OwnedCredential
from atoll.store.database import Connection, announce
from atoll.store.players import WEB, Player

USUAL_DAYS, MOST_DAYS = 7, 30
_DAY, _EVERY_MINUTE = 86400, 60


class Browser(NamedTuple):
    """What a browser brings to a sign-in, which may lead to an account that it should link."""

    address: str
    secret: str = ""
    """Of the session that it had both before and after its visit to the provider."""
    keep_account: bool = False
    """Whether to link that session's account even though it is shut out."""
    recovery_code: str = ""
    """From the operator. It links an account that no session leads to."""


class Offer(NamedTuple):
    """What one browser needs to know of company login."""

    only: bool
    linked: bool = False
    unlinked_name: str | None = None
    """Of the account that its cookie leads to, if that is shut out until it is linked."""
    no_unlinking: Refusal | None = None
    lapsed: bool = False
    """Whether its session is shut out, and will work again once its player signs in."""


class CompanyState(NamedTuple):
    issuer: str | None
    """Of this process's provider."""
    only_days: int | None
    linked: int
    unlinked: int
    no_requiring: Refusal | None


class CompanyLogin:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._limits = runtime, runtime.limits
        self._provider: Provider | None = None

    def register(self, scheduler: Scheduler) -> None:
        scheduler.register(Job("company logins", self._end_what_has_lapsed, _EVERY_MINUTE))

    def use(self, provider: Provider) -> None:
        """For a server. Other processes need no provider to keep out whoever is shut out."""
        self._provider = provider
        self._requests = self._runtime.workers("company-login", 8, 200)

    async def offer(self, secret: str) -> Offer | None:
        """For a browser with this session, or with none. None where there is no company login."""

        def read(connection: Connection) -> Offer | None:
            only = bool(company_logins.only_days(connection))
            if not (only or self._provider):
                return None
            if not (
                held := stored.find(connection, secret, self._runtime.clock(), "session", "token")
            ):
                return Offer(only)
            lapsed = held.shut_out and not held.player.banned
            if not self._is_linked(connection, held.player.id):
                return Offer(only, False, held.player.name if lapsed else None, lapsed=lapsed)
            actor = Actor(held.player.id, held.player.name, held.digest)
            return Offer(only, True, None, refusal_of(_check_unlinking, connection, actor), lapsed)

        return await self._runtime.peek(read)

    async def begin(self, address: str, redirect_uri: str) -> tuple[str, Attempt]:
        """Return where to send the browser, and what it must bring back to `finish`."""
        provider = self._the_provider()
        from atoll.hall.accounts import oidc

        self._limits.guesses.take(network(address))
        return await self._requests(oidc.begin, provider, redirect_uri)

    async def finish(self, browser: Browser, attempt: Attempt, code: str) -> SignedIn:
        provider, place = self._the_provider(), network(browser.address)
        from atoll.hall.accounts import oidc

        self._limits.guesses.take(place)
        identity = await self._requests(oidc.finish, provider, attempt, code)
        for _ in "begin", "finish":
            self._limits.guesses.give_back(place)
        return await self.sign_in(browser, identity)

    async def sign_in(self, browser: Browser, identity: Identity) -> SignedIn:
        """For a person whom the provider has just vouched for."""
        signed, is_new = await self._runtime.write(self._sign_in, browser, identity)
        if is_new:
            registration.log_sign_up(signed.actor.id, signed.actor.name, WEB, browser.address)
        return signed

    async def unlink(self, actor: Actor) -> None:
        def write(connection: Connection) -> None:
            _check_unlinking(connection, actor)
            stored.revoke(connection, actor.id, "company")

        await self._runtime.write(write)

    async def state(self, operator: Operator) -> CompanyState:
        def read(connection: Connection) -> CompanyState:
            check_actor(connection, operator)
            return CompanyState(
                self._provider.issuer if self._provider else None,
                company_logins.only_days(connection),
                *company_logins.counts(connection),
                refusal_of(self._check_requiring, connection, operator),
            )

        return await self._runtime.read(read)

    async def set_only(self, operator: Operator, days: int | None) -> None:
        """Let in only those whom the provider has vouched for within `days`, or with None, all."""
        if days is not None and not 1 <= days <= MOST_DAYS:
            why = gettext("Choose from 1 to {most} days, not {days}.", most=MOST_DAYS, days=days)
            raise Refusal("bad_usage", why)

        def write(connection: Connection) -> None:
            now = self._runtime.clock()
            if days == company_logins.only_days(connection):
                return check_actor(connection, operator)
            record(connection, operator, now, "company_only" if days else "company_optional")
            if days:
                self._check_requiring(connection, operator)
            company_logins.set_only_days(connection, days)
            _end_lapsed(connection, now)
            return check_actor(connection, operator)  # They must not shut themselves out.

        await self._runtime.write(write)

    def _sign_in(
        self, connection: Connection, browser: Browser, identity: Identity
    ) -> tuple[SignedIn, bool]:
        """Also return whether the player is new."""
        now, issuer = self._runtime.clock(), self._the_provider().issuer
        secret = json.dumps([issuer, identity.subject])
        known = bool(stored.find(connection, secret, now, "company"))
        own = self._account_to_link(connection, browser, known, now)
        link = stored.find(connection, secret, now, "company")  # A recovery may have ended it.
        if link and own and own.player.id != link.player.id:
            why = gettext(
                "That company login belongs to {name}. To play as {name}, sign out first.",
                name=quote(link.player.name),
            )
            raise Refusal("signed_in", why)
        is_new = not (link or own)
        if link:
            player, digest, mark, token = link.player, link.digest, link.let_in, link.made_by
        else:
            player = own.player if own else _register(connection, identity, now)
            mark, token = (own.let_in, own.made_by) if own else (None, None)
            stored.revoke(connection, player.id, "company")
            digest = stored.add(
                connection, "company", secret, player.id, now, issuer, None, token, mark
            )
            announce(connection, players.account_topic(player.id))
        stored.add(connection, "vouched", digest, player.id, now, made_by=digest)
        label = credentials.SIGN_IN
        return credentials.issue(connection, player, "session", now, label, token, mark), is_new

    def _account_to_link(
        self, connection: Connection, browser: Browser, known: bool, now: float
    ) -> OwnedCredential | None:
        """What the browser came with, if its account is to have this company login.

        What a recovery or a first password would end, this ends too.
        """
        if browser.recovery_code:
            code = credentials.find_code(connection, browser.recovery_code, now)
            if code.kind != "recovery" or code.let_in:
                why = gettext("Only a recovery link from the hall's operator can do that.")
                raise Refusal("bad_code", why)
            credentials.end_for_recovery(connection, code, now)
            return code
        held = stored.find(connection, browser.secret, now, "session")
        if not held or self._is_linked(connection, held.player.id):
            return None
        if held.shut_out and (known or not browser.keep_account):
            return None  # Nobody seemed to be signed in, so this may be another person.
        player = unless_banned(held.player)
        actor = Actor(player.id, player.name, held.digest)
        let_in.check_trusted(connection, actor, now)
        for older in stored.of(connection, player.id, "company"):
            let_in.check_may_end(connection, actor, older.digest)
        let_in.end(connection, player.id, let_in.later(connection, actor, now))
        return held

    def _is_linked(self, connection: Connection, player: int) -> bool:
        """A link to a provider that the hall no longer uses doesn't count."""
        links = stored.of(connection, player, "company")
        return any(not self._provider or one.label == self._provider.issuer for one in links)

    def _check_requiring(self, connection: Connection, operator: Operator) -> None:
        if operator.by:
            self._the_provider()
        if not company_logins.counts(connection)[0]:
            why = gettext("Sign in with the company login once first, to see that it works.")
            raise Refusal("not_allowed", why)

    def _the_provider(self) -> Provider:
        if not self._provider:
            raise Refusal("no_provider", gettext("This hall has no company login set up."))
        return self._provider

    async def _end_what_has_lapsed(self) -> None:
        if await self._runtime.read(_lapsed, self._runtime.clock()):
            await self._runtime.write(_end_lapsed, self._runtime.clock())


def _lapsed(connection: Connection, now: float) -> list[int]:
    days = company_logins.only_days(connection)
    return company_logins.vouched_before(connection, now - days * _DAY) if days else []


def _end_lapsed(connection: Connection, now: float) -> None:
    """Their tokens and keys are kept, and work again once the provider vouches for them."""
    for player in _lapsed(connection, now):
        stored.revoke(connection, player, "vouched")
        bots = players.bots_of(connection, player)
        announce(connection, *(players.account_topic(bot.id) for bot in bots))


def _check_unlinking(connection: Connection, actor: Actor) -> None:
    player = player_of(connection, actor)
    if company_logins.only_days(connection):
        raise credentials.company_only()
    if not player.has_password:
        raise Refusal("password_needed", gettext("Set a password first."))
    for link in stored.of(connection, actor.id, "company"):
        let_in.check_may_end(connection, actor, link.digest)


def _register(connection: Connection, identity: Identity, now: float) -> Player:
    """A company login is as good as an invitation. A name never leads to another's account."""
    if admission.registration(connection) == "closed":
        why = gettext("This hall takes no new players. Ask its operator.")
        raise Refusal("registration_closed", why)
    name = registration.numbered(connection, _name(identity))
    return registration.add(connection, name, WEB, now)


def _name(identity: Identity) -> str:
    for offered in identity.names:
        with suppress(Refusal):
            name = clean_name(" ".join(offered.split())[:LONGEST_NAME])
            if not name.upper().startswith(BOT_MARK):
                return name
    return "Player"  # An account's name, so untranslated.

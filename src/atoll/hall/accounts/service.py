"""Signing up and in, and what a player may do with their own account."""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from atoll.games.names import clean_name, name_key
from atoll.games.refusal import Refusal, quote, refusal_of
from atoll.hall.accounts import browsers, cards, credentials, let_in, registration
from atoll.hall.accounts.admin import AccountAdmin
from atoll.hall.accounts.bot_accounts import BotAccounts, OwnBot, check_room, own_bot
from atoll.hall.accounts.callers import DoorCallers
from atoll.hall.accounts.company_login import CompanyLogin
from atoll.hall.accounts.credentials import SignedIn
from atoll.hall.accounts.let_in import LaterSignIn
from atoll.hall.accounts.local_players import LocalPlayers
from atoll.hall.accounts.passwords import hash_password, password_matches
from atoll.hall.accounts.personal_data import check_may_delete
from atoll.hall.accounts.ssh_keys import SshKeys, check_removable
from atoll.hall.actors import Actor, Role, check_person, player_of, role_of_checked
from atoll.hall.runtime.limits import Rate, network
from atoll.hall.runtime.runtime import Runtime, log
from atoll.language import gettext
from atoll.store import activity, company_logins, languages, players, roles, switches
from atoll.store import credentials as stored
from atoll.store.credentials import Credential
from atoll.store.database import Connection
from atoll.store.players import SSH, WEB, Player

SecretKind = Literal["session", "token", "call"]
"""What signing in gives: a browser's cookie, a program's token, or one SSH connection's secret."""
_RemovalCheck = Callable[[Connection, Actor, str], None]


class Account(NamedTuple):
    id: int
    name: str
    guest: bool
    has_password: bool
    recovered: bool = False
    """Whether a recovery code has just let them in, so that they needn't know that password."""
    owner: int | None = None
    """Of a bot account."""
    has_pin: bool = False
    on_trial: str | None = None
    """In the first week of a sign-in from an organiser's link: what it can't do."""
    later_sign_in: LaterSignIn | None = None
    role: Role = "player"
    """What this sign-in may do."""
    language: str | None = None
    """Their own choice."""
    has_card: bool = False


class ListedCredential(NamedTuple):
    credential: Credential
    no_removing: Refusal | None


class AccountOverview(NamedTuple):
    """All that leads to an account, and what stands in the way of changing it."""

    account: Account
    elsewhere: bool
    """Whether it is signed in in another browser too, or on SSH without a key."""
    codes: list[float]
    """When each unused one-time code expires."""
    tokens: list[ListedCredential]
    keys: list[ListedCredential]
    bots: list[OwnBot]
    untrusted: Refusal | None
    """Why this sign-in can't set a password, make a token or change a bot."""
    no_more_bots: Refusal | None
    no_deleting: Refusal | None


class Accounts:
    """The methods that sign somebody in take their address, since there is no actor yet."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._limits = runtime, runtime.limits
        self._hashing = self.hashing = runtime.workers("passwords", 2, 200)
        self.keys, self.callers = SshKeys(runtime), DoorCallers(runtime)
        self.admin, self.bots = AccountAdmin(runtime), BotAccounts(runtime)
        self.company = CompanyLogin(runtime)
        self.local = LocalPlayers(runtime, self._hashing)

    async def check_name(self, name: str, invitation: str | None = None) -> None:
        """Refuse as signing up would, for somebody who has yet to choose how."""

        def check(connection: Connection) -> None:
            # First, or a private hall would tell a stranger which names it has.
            registration.check_may_come(connection, invitation, self._runtime.clock())
            if company_logins.only_days(connection):
                raise credentials.company_only()
            is_given = not switches.read(connection).free_names
            if is_given or registration.idle_holder(connection, name):
                return
            if players.find(connection, clean_name(name)):
                raise Refusal("name_taken", gettext("The name {name} is taken.", name=quote(name)))
            registration.free_name(connection, name)

        await self._runtime.read(check)

    async def holder_of(self, name: str) -> Account | None:
        def read(connection: Connection) -> Account | None:
            player = players.find(connection, name)
            return player and _account(connection, player)

        return await self._runtime.read(read)

    async def sign_up(
        self,
        address: str,
        kind: SecretKind,
        name: str,
        password: str | None = None,
        invitation: str | None = None,
    ) -> SignedIn:
        clean_name(name)
        self._limits.sign_ups.take(network(address))
        hashed = None if password is None else await self._hashing(hash_password, password)
        origin = SSH if kind == "call" else WEB

        def register(connection: Connection) -> SignedIn:
            now = self._runtime.clock()
            player = registration.register(connection, name, origin, now, hashed, invitation)
            activity.note_signed_up(connection, player.id, now, network(address))
            return credentials.issue(connection, player, kind, now, credentials.SIGN_IN)

        signed = await self._runtime.write(register)
        registration.log_sign_up(signed.actor.id, signed.actor.name, origin, address)
        return signed

    async def sign_in(
        self, address: str, kind: SecretKind, name: str, password: str, device: str | None = None
    ) -> SignedIn:
        """A `device` that was noted for this player has wrong guesses of its own."""

        def read(connection: Connection) -> tuple[Player | None, str | None, bool]:
            if not (player := players.find(connection, name)):
                return None, None, False
            known = _knows(connection, player.id, device)
            return player, players.password(connection, player.id), known

        def issue(connection: Connection, player: Player) -> SignedIn:
            if players.password(connection, player.id) != hashed:
                raise wrong
            if (
                company_logins.only_days(connection)
                and roles.of(connection, player.id) != "operator"
            ):
                raise credentials.company_only()
            now, mark = self._runtime.clock(), credentials.mark_of_password(connection, player.id)
            return credentials.issue(connection, player, kind, now, credentials.SIGN_IN, mark=mark)

        wrong = Refusal("wrong_password", gettext("That name and password don't match."))
        player, hashed, known = await self._runtime.read(read)
        # By name and address together, so that nobody can lock another out from afar. With the
        # hash in the key, a new password starts the count afresh in every process.
        place, limits = network(address), self._limits
        counts: list[tuple[Rate, Hashable]] = [
            (limits.guesses_at_name, (known, device if known else place, name_key(name), hashed))
        ]
        if not known:
            counts.append((limits.guesses, place))
        for rate, key in counts:
            rate.take(key)
        if not await self._hashing(password_matches, hashed, password) or not player:
            # Not the name: people type their password there by mistake.
            about = {"event": "sign_in_failed", "address": address}
            log.info("A sign-in from %s failed.", quote(address, 60), extra=about)
            raise wrong
        for rate, key in counts:
            rate.give_back(key)
        return await self._runtime.write(issue, player)

    async def note_device(self, actor: Actor, device: str) -> None:
        """The player is signed in on this device, so others' wrong passwords won't lock it out."""
        runtime = self._runtime
        if not await runtime.peek(_knows, actor.id, device):
            secret, now = f"{actor.id} {device}", runtime.clock()
            await runtime.write(credentials.remember, "device", secret, actor.id, now)

    async def redeem(self, address: str, kind: SecretKind, code: str) -> SignedIn:
        """Sign in by a one-time code, a recovery link or a card. A link may be given whole."""
        code = code.rpartition("#")[2]
        if cards.is_card_code(code):
            return await self._use_card(address, kind, code)
        runtime = self._runtime
        self._limits.guesses.take(network(address))
        held = await runtime.read(credentials.find_code, code, runtime.clock())
        self._limits.guesses.give_back(network(address))
        if held.kind == "link" and held.let_in:
            await runtime.run(self._check_link, held.let_in.by, held.player.id)
        return await runtime.write(credentials.redeem, code, kind, runtime.clock())

    async def identify(self, secret: str, *kinds: SecretKind) -> Actor | None:
        held = await self._runtime.peek(stored.find, secret, self._runtime.clock(), *kinds)
        if held:
            self._runtime.seen.add(held.player.id)
        return held and credentials.actor_of(held)

    async def local_player(self, name: str, secret: str | None = None) -> Actor:
        return await self.local.enter(name, secret)

    async def account(self, actor: Actor) -> Account:
        def read(connection: Connection) -> Account:
            account = _account(connection, player_of(connection, actor))
            now = self._runtime.clock()
            return account._replace(
                role=role_of_checked(connection, actor),
                language=languages.of_player(connection, actor.id),
                recovered=credentials.may_reset(connection, actor, now),
                on_trial=let_in.tell_of_own(connection, actor, now) if actor.let_in else None,
                later_sign_in=let_in.tell_of_later(connection, actor, now),
            )

        return await self._runtime.peek(read)

    async def signed_in_elsewhere(self, actor: Actor) -> bool:
        """In another browser, or on an SSH connection that has no key."""
        return await self._runtime.peek(_is_elsewhere, actor)

    async def overview(self, actor: Actor) -> AccountOverview:
        def read(connection: Connection) -> AccountOverview:
            def listed(kind: stored.Kind, check: _RemovalCheck) -> list[ListedCredential]:
                return [
                    ListedCredential(one, refusal_of(check, connection, actor, one.digest))
                    for one in stored.of(connection, actor.id, kind)
                ]

            now, codes = self._runtime.clock(), stored.of(connection, actor.id, "code")
            return AccountOverview(
                account,
                _is_elsewhere(connection, actor),
                [ends for one in codes if (ends := one.created + credentials.CODE_SECONDS) > now],
                listed("token", let_in.check_may_end),
                listed("key", check_removable),
                [own_bot(connection, bot) for bot in players.bots_of(connection, actor.id)],
                refusal_of(let_in.check_trusted, connection, actor, now),
                refusal_of(check_room, connection, actor),
                refusal_of(check_may_delete, connection, actor, now),
            )

        account = await self.account(actor)
        return await self._runtime.read(read)

    async def end_later_sign_ins(self, actor: Actor) -> None:
        """End the organisers' links made since this sign-in, and all that came of them."""

        def write(connection: Connection) -> None:
            marks = let_in.later(connection, actor, self._runtime.clock())
            let_in.end(connection, player_of(connection, actor).id, marks)

        check_person(actor, gettext("A bot account can't end its owner's sign-ins."))
        await self._runtime.write(write)

    async def keep_later_sign_ins(self, actor: Actor) -> None:
        """The guest opened those links themselves."""

        def write(connection: Connection) -> None:
            player_of(connection, actor)
            let_in.keep_later(connection, actor, self._runtime.clock())

        check_person(actor, gettext("A bot account can't vouch for its owner's sign-ins."))
        await self._runtime.write(write)

    async def check_leaving(self, actor: Actor, agreed: int | None) -> None:
        """Refuse to let a guest's browser become somebody else, unless they agreed to lose it."""
        account = await self.account(actor)
        if account.guest and agreed != actor.id:
            why = gettext(
                "This browser is already signed in as the guest {name}. Add a password or "
                "sign out first.",
                name=quote(account.name),
            )
            raise Refusal("signed_in", why)

    async def keep_one_session(self, earlier: str, new: SignedIn) -> SignedIn:
        """For a browser that had the session `earlier`, and has signed in again."""
        return await self._runtime.write(browsers.keep_one, earlier, new, self._runtime.clock())

    async def end_session(self, secret: str) -> None:
        """For a browser that signs out though it counts as a stranger, as a banned one does."""
        if await self._runtime.peek(stored.find, secret, now := self._runtime.clock(), "session"):
            await self._runtime.write(browsers.end, secret, now)

    async def sign_out(self, actor: Actor, unless_last: bool = False) -> None:
        """With `unless_last`, refuse to end a guest's only sign-in."""

        def write(connection: Connection, credential: str) -> None:
            guest = unless_last and registration.guests(connection, [actor.id])
            if guest and not _is_elsewhere(connection, actor):
                why = gettext(
                    "This is now your only sign-in, and you have no password. Add one first, or"
                    " sign out for good."
                )
                raise Refusal("last_sign_in", why)
            stored.remove(connection, actor.id, credential)

        if actor.credential:
            await self._runtime.write(write, actor.credential)

    async def sign_out_for_good(self, actor: Actor) -> None:
        """End everything that leads to a guest's account, or as much of it as this sign-in may."""

        def write(connection: Connection) -> list[int]:
            if not _account(connection, player_of(connection, actor)).guest:
                raise Refusal("not_a_guest", gettext("Only a guest can sign out for good."))
            if mark := let_in.mark_of(connection, actor):
                marks = let_in.later(connection, actor, self._runtime.clock())
                let_in.end(connection, actor.id, [mark, *marks])
                return []
            credentials.sign_out_everywhere(connection, actor.id)
            return [actor.id, *(bot.id for bot in players.bots_of(connection, actor.id))]

        await self._runtime.holdings.end(await self._runtime.write(write), "signed_out")

    async def tokens(self, actor: Actor) -> list[Credential]:
        return await self._runtime.read(lambda c: stored.of(c, player_of(c, actor).id, "token"))

    async def new_token(self, actor: Actor, label: str) -> str:
        def issue(connection: Connection, player: Player, now: float) -> str:
            let_in.check_trusted(connection, actor, now)
            token, mark = (
                credentials.token_behind(connection, actor),
                let_in.mark_of(connection, actor),
            )
            return credentials.issue(connection, player, "token", now, label, token, mark).secret

        label = clean_name(label)
        return await self._new_secret(actor, issue)

    async def revoke_token(self, actor: Actor, token: str) -> None:
        def write(connection: Connection) -> None:
            held = stored.of(connection, player_of(connection, actor).id, "token")
            if token not in (one.digest for one in held):
                raise Refusal("unknown_token", gettext("You have no such token."))
            let_in.check_may_end(connection, actor, token)
            stored.remove(connection, actor.id, token)

        await self._runtime.write(write)

    async def new_code(self, actor: Actor) -> str:
        def issue(connection: Connection, player: Player, now: float) -> str:
            return credentials.new_code(connection, player.id, now, maker=actor)

        return await self._new_secret(actor, issue)

    async def set_password(self, actor: Actor, password: str, current: str | None) -> None:
        """At the hall's own computer, `current` is the PIN of a name that has only that."""

        def read(connection: Connection) -> tuple[Player, str | None, bool]:
            player, now = player_of(connection, actor), runtime.clock()
            let_in.check_trusted(connection, actor, now)
            old = players.password(connection, player.id)
            # Or whoever found an operator's page open could make the password that it asks for.
            if (
                not old
                and roles.of(connection, player.id) == "operator"
                and stored.of(connection, player.id, "company")
                and not credentials.is_just_vouched_for(connection, actor, now)
            ):
                raise credentials.sign_in_afresh()
            return player, old, not old or credentials.may_reset(connection, actor, now)

        check_person(actor, gettext("A bot account can't have a password."))
        runtime = self._runtime
        player, old, excused = await runtime.read(read)
        self._limits.passwords.take(actor.id)
        if not actor.credential and player.has_pin and not old:
            await self.local.check_secret(actor.id, current or "")
        elif not excused and not await self._hashing(password_matches, old, current or ""):
            raise Refusal("wrong_password", gettext("That is not your current password."))
        hashed = await self._hashing(hash_password, password)
        await runtime.write(credentials.set_password, actor, hashed, runtime.clock())

    async def _use_card(self, address: str, kind: SecretKind, code: str) -> SignedIn:
        runtime, letters = self._runtime, credentials.bare(code)
        is_typed = len(letters) == cards.TYPED_LENGTH
        count = network(address), letters[: cards.COUNTED_BY]
        if is_typed:
            self._limits.card_guesses.take(count)
        held = await runtime.read(cards.find, code, runtime.clock())
        if is_typed:
            self._limits.card_guesses.give_back(count)
        self._limits.card_uses.take(held.digest)
        assert held.let_in
        await runtime.run(self._check_card, held.let_in.by, held.player.id)
        return await runtime.write(cards.sign_in, code, kind, runtime.clock())

    def _check_card(self, maker: int, pupil: int) -> None:
        """A league may have changed hands, or the card's maker may have lost a role. Blocks."""
        with self._runtime.database.read() as connection:
            is_operator = roles.of(connection, maker) == "operator"
        if not is_operator and let_in.beyond_reach(self._runtime, maker, [pupil]):
            why = gettext("This card can no longer let you in. Ask the hall's operator.")
            raise Refusal("not_allowed", why)

    def _check_link(self, organiser: int, guest: int) -> None:
        """The guest may have come to hold more since the link was made. Blocks."""
        with self._runtime.database.read() as connection:
            still_guest = registration.guests(connection, [guest])
        if not still_guest or let_in.beyond_reach(self._runtime, organiser, [guest]):
            why = gettext(
                "An organiser's link can no longer let this player in. Ask the hall's operator."
            )
            raise Refusal("bad_code", why)

    async def _new_secret(
        self, actor: Actor, issue: Callable[[Connection, Player, float], str]
    ) -> str:
        check_person(actor, gettext("A bot account can't make tokens or codes."))
        self._limits.secrets.take(actor.id)
        now = self._runtime.clock()
        return await self._runtime.write(lambda c: issue(c, player_of(c, actor), now))


def _is_elsewhere(connection: Connection, actor: Actor) -> bool:
    mark = let_in.mark_of(connection, actor)
    sign_ins = stored.of(connection, actor.id, "session", "call", let_in=mark)
    return any(one.digest != actor.credential for one in sign_ins)


def _knows(connection: Connection, player: int, device: str | None) -> bool:
    return bool(device and stored.find(connection, f"{player} {device}", 0, "device"))


def _account(connection: Connection, player: Player) -> Account:
    guest = bool(registration.guests(connection, [player.id]))
    return Account(
        player.id,
        player.name,
        guest,
        player.has_password,
        owner=player.owner,
        has_pin=player.has_pin,
        has_card=not guest and let_in.card_maker(connection, player.id) is not None,
    )

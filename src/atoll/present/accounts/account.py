"""A player's own account. Most of its actions are no commands, so a way in knows them by name."""

from dataclasses import dataclass, replace

from atoll.hall.accounts.bot_accounts import OwnBot
from atoll.hall.accounts.service import Account, AccountOverview, ListedCredential
from atoll.hall.actors import Person
from atoll.hall.pairing.service import Privacy
from atoll.language import gettext
from atoll.present.accounts.personal_data import PersonalDataPart, personal_data_part
from atoll.present.parts import Action, Question, offered
from atoll.present.people import unblock_action


@dataclass(frozen=True, slots=True)
class PasswordPart:
    title: str
    notice: str
    what_ends: str
    unavailable: str
    done: str


@dataclass(frozen=True, slots=True)
class CredentialRow:
    """A token or an SSH key."""

    id: str
    label: str
    created: float
    action: Action


@dataclass(frozen=True, slots=True)
class OwnBotRow:
    id: int
    name: str
    state: str
    token_made: float | None
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class BlockedRow:
    id: int
    name: str
    action: Action


@dataclass(frozen=True, slots=True)
class AccountPage:
    id: int
    name: str
    sign_out: Action
    password: PasswordPart
    codes: list[float]
    """When each unused one-time code expires."""
    keys: list[CredentialRow]
    tokens: list[CredentialRow]
    no_new_token: str
    """Why not."""
    about_bots: str
    bots: list[OwnBotRow]
    no_new_bot: str
    """Why not."""
    hidden: bool
    blocked: list[BlockedRow]
    data: PersonalDataPart
    has_card: bool
    """Whether they are a pupil who signs in with one."""


def account_page(shown: AccountOverview, privacy: Privacy) -> AccountPage:
    account, untrusted = shown.account, str(shown.untrusted or "")
    return AccountPage(
        id=account.id,
        name=account.name,
        sign_out=_sign_out(shown),
        password=_password(account),
        codes=shown.codes,
        keys=[_key(one, account) for one in shown.keys],
        tokens=[_token(one) for one in shown.tokens],
        no_new_token=untrusted,
        about_bots=gettext(
            "Written a program that plays? Give it an account of its own. It runs on your"
            " computer, and anybody can challenge it, you too."
        ),
        bots=[_bot(one, untrusted) for one in shown.bots],
        no_new_bot=untrusted or str(shown.no_more_bots or ""),
        hidden=privacy.hidden,
        blocked=[_blocked(one) for one in privacy.blocked],
        data=personal_data_part(account.name, shown.no_deleting),
        has_card=account.has_card,
    )


def tell_of_account(account: Account) -> str:
    """What its player most needs to know, if anything."""
    if account.recovered:
        return gettext("Forgot your password? For a day, you can set a new one in your account.")
    if account.later_sign_in:
        return f"{account.later_sign_in.text} {gettext('You can end that in your account.')}"
    return account.on_trial or (tell_guest() if account.guest else "")


def tell_guest() -> str:
    return gettext("You're a guest. Set a password in your account, to come back under this name.")


def _password(account: Account) -> PasswordPart:
    if not account.has_password:
        guest = gettext(
            "You're a guest. A password keeps your games and lets you sign in anywhere."
        )
        return PasswordPart(
            gettext("Set a password"),
            guest if account.guest else "",
            "",
            account.on_trial or "",
            gettext("Password saved. You can now sign in on any device."),
        )
    recovered = gettext(
        "You came in by a recovery link, so for a day you can set a new password without the"
        " old one."
    )
    return PasswordPart(
        gettext("Change your password"),
        recovered if account.recovered else "",
        gettext(
            "A new password signs out your other browsers, and other SSH connections that have no"
            " key. Unused one-time codes end. This sign-in, your SSH keys and your tokens keep"
            " working."
        ),
        account.on_trial or "",
        gettext("Password saved. Your other browsers are signed out."),
    )


def _sign_out(shown: AccountOverview) -> Action:
    label = gettext("Sign out")
    only_here = gettext(
        "Signed out of this browser only. Other browsers, SSH keys, codes and bot tokens keep"
        " working."
    )
    if shown.account.has_card:
        done = gettext("Signed out. Your card will sign you in again.")
        return Action("sign_out", label, done=done, tone="main")
    if not shown.account.guest:
        return Action("sign_out", label, done=only_here)
    detail = gettext(
        "You have no password, so you won't be able to get back to {name}. This ends the sign-in on"
        " every browser, and all your one-time codes and bot tokens. Your games and fleets stay"
        " where they are, and their clocks keep running.",
        name=shown.account.name,
    )
    if shown.elsewhere:
        detail += " " + gettext("You're signed in elsewhere too, so you can leave only here.")
    choices = offered(
        shown.elsewhere and Action("here", gettext("Only this browser"), done=only_here),
        Action(
            "for_good",
            gettext("Sign out for good"),
            done=gettext("Signed out everywhere. Your codes and bot tokens have ended."),
            tone="danger",
        ),
    )
    question = Question(gettext("Sign out for good?"), detail)
    return Action("sign_out", label, choices=choices, question=question)


def _key(listed: ListedCredential, account: Account) -> CredentialRow:
    key, label = listed.credential, gettext("Remove")
    detail = gettext(
        "The key {key} will no longer sign in as {name}.", key=key.label, name=account.name
    )
    remove = Action(
        "remove",
        label,
        question=Question(gettext("Remove this key?"), detail, label),
        unavailable=str(listed.no_removing or ""),
        full_label=gettext("Remove {name}", name=key.label),
        tone="danger",
    )
    return CredentialRow(*key, remove)


def _token(listed: ListedCredential) -> CredentialRow:
    token, label = listed.credential, gettext("Revoke")
    detail = gettext(
        "A program that uses it will be signed out. So will whatever came in by a code or token"
        " that it made."
    )
    revoke = Action(
        "revoke",
        label,
        question=Question(gettext("Revoke “{name}”?", name=token.label), detail, label),
        unavailable=str(listed.no_removing or ""),
        full_label=gettext("Revoke {name}", name=token.label),
        tone="danger",
    )
    return CredentialRow(*token, revoke)


def _blocked(player: Person) -> BlockedRow:
    full_label = gettext("Unblock {name}", name=player.name)
    return BlockedRow(*player, replace(unblock_action(player), full_label=full_label))


def _bot(bot: OwnBot, untrusted: str) -> OwnBotRow:
    if bot.banned:
        return OwnBotRow(bot.id, bot.name, gettext("Banned"), None, ())
    new, delete = gettext("New token"), gettext("Delete")
    loses = gettext("It loses the games that it is playing. This can't be undone.")
    actions = (
        Action(
            "token",
            new,
            question=Question(
                gettext("Make a new token?"), gettext("The old one stops working."), new
            ),
            unavailable=untrusted,
            full_label=f"{new}: {bot.name}",
            key="t",
            tone="quiet",
        ),
        Action(
            "delete",
            delete,
            question=Question(gettext("Delete {name}?", name=bot.name), loses, delete),
            unavailable=untrusted,
            full_label=f"{delete}: {bot.name}",
            key="x",
            tone="danger",
        ),
    )
    state = "" if bot.has_token else gettext("It has no token")
    return OwnBotRow(bot.id, bot.name, state, bot.token_made, actions)

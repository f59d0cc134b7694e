"""The API's requests and replies about accounts."""

from typing import NotRequired, cast

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.commands.fields import Body, Number, Text
from atoll.hall.accounts.service import Account
from atoll.hall.actors import Role
from atoll.hall.admission.service import Registration


class _Entering(Body):
    replaces: Number | None = None
    """From a page: the id of the guest whose cookie this replaces. Without it, that is refused."""


class SignUp(_Entering):
    name: Text
    password: Text | None = None
    invitation: Text | None = None
    """In a hall by invitation: the code after `invite=` in a link."""
    token: bool = False
    """Answer with a token, for a program, in place of a cookie."""


class SignIn(_Entering):
    name: Text
    password: Text
    token: bool = False


class Redeem(_Entering):
    code: Text
    """From a pupil's card or a recovery link, or a one-time code that was shown over SSH."""


class NewPassword(Body):
    password: Text
    current: Text | None = None
    """Needed where the account has one, unless `Me.recovered`."""


class NewToken(Body):
    label: Text


class LaterSignInJson(TypedDict):
    text: str
    opened: bool
    may_keep: bool
    """Whether `POST /me/later-sign-ins/keep` would lift its limits."""


class MeJson(PersonJson):
    guest: bool
    """Only this cookie or token leads to the account: it has no password, key or company login."""
    password: bool
    recovered: bool
    """A recovery code let this caller in within a day, so a new password needs no `current`."""
    owner: int | None
    """Of a bot account."""
    role: Role
    language: str | None
    """Their own choice, if they have made one."""
    on_trial: str | None
    """A sentence, in the first week of a sign-in that came of an organiser's recovery link."""
    later_sign_in: LaterSignInJson | None
    """An organiser has made a recovery link for this player, since the caller signed in."""


class CompanyLoginJson(TypedDict):
    only: bool
    """Whether it is the only way in."""
    unlinked_name: str | None
    """Of the account that the cookie leads to, if that is shut out until it is linked."""
    lapsed: bool
    """Whether the cookie will work again once its player signs in at the provider."""


class SessionJson(TypedDict):
    me: MeJson | None
    company_login: CompanyLoginJson | None
    """Null in a hall that has none."""
    registration_open: bool
    registration: Registration
    """Unless it is `open`, the hall is private, and shows a stranger nothing."""
    projector: str | None
    """The tournament that a stranger's `?projector=CODE` lets them show."""
    chat: bool
    free_names: bool
    """If not, the hall gives a newcomer a name, whatever they ask for."""
    language: str
    """What this caller is answered in."""
    ssh_port: int | None
    banned: str | None
    """A sentence, if the cookie is that of a banned player. `me` is then null."""
    signed_in_elsewhere: bool
    """Whether the player is in another browser too, or on SSH without a key."""
    now: float
    epoch: str
    """Changes when the hall is restored from a backup. Forget all that came before."""


class SignedInJson(TypedDict):
    me: MeJson
    token: str | None
    """Only if it was asked for. Otherwise a cookie is set."""


class TokenJson(TypedDict):
    id: str
    label: str
    created: float


class SecretJson(TypedDict):
    """A token or a one-time code. It is shown this once."""

    secret: str
    id: NotRequired[str]
    """Of a token."""
    expires: NotRequired[float]
    """Of a code."""


def me(of: Account) -> MeJson:
    later = of.later_sign_in
    return {
        "id": of.id,
        "name": of.name,
        "guest": of.guest,
        "password": of.has_password,
        "recovered": of.recovered,
        "owner": of.owner,
        "role": of.role,
        "language": of.language,
        "on_trial": of.on_trial,
        "later_sign_in": cast(LaterSignInJson, later._asdict()) if later else None,
    }

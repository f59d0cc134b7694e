"""From what a client proved to the account that it plays under."""

from dataclasses import dataclass, replace

from atoll.hall.actors import Actor
from atoll.hall.hall import Hall


@dataclass
class Identity:
    """One connection's. Its sessions share it."""

    address: str
    name: str
    """As typed before the @."""
    key: str | None = None
    """The fingerprint of the key that signed."""
    offered: str | None = None
    """That of a key which was turned down before it could sign."""
    promised: bool = False
    """Whether that key will be linked when it next signs."""
    actor: Actor | None = None
    """Whom a password or a code has shown the client to be, or the guest that it became."""
    new_password: str | None = None
    """What was given as the password of a name that nobody has."""
    invitation: str | None = None
    """For a hall that takes new players by one."""

    @property
    def has_loose_key(self) -> bool:
        """Whether this computer has a key that doesn't lead to the account in use."""
        return bool(self.actor and (self.key or self.offered) and not self.promised)

    async def recognise(self, hall: Hall) -> Actor | None:
        """The session goes on in that player's language."""
        actor = None
        if self.actor:
            actor = replace(self.actor, name=(await hall.accounts.account(self.actor)).name)
        elif self.key:
            actor = await hall.accounts.keys.identify(self.name, self.key)
        if actor:
            await hall.languages.speak_to(actor)
        return actor

    async def sign_in(self, hall: Hall, name: str, password: str) -> Actor:
        """This computer's key, even one that has not signed, is what tells it from others."""
        device = self.key or self.offered
        self.actor, _ = await hall.accounts.sign_in(self.address, "call", name, password, device)
        if device:
            await hall.accounts.note_device(self.actor, device)
        return self.actor

    async def enrol(self, hall: Hall, name: str, password: str | None = None) -> Actor:
        """An account under this name, which the key or the password leads to from now on."""
        if self.key:
            return await hall.accounts.keys.sign_up(self.address, name, self.key, self.invitation)
        password = password or self.new_password
        self.actor, _ = await hall.accounts.sign_up(
            self.address, "call", name, password, self.invitation
        )
        return await self.link(hall, self.actor)

    async def link(self, hall: Hall, actor: Actor) -> Actor:
        """Make this computer's key, if it has one, lead to this account."""
        if self.key:
            actor, self.actor = await hall.accounts.keys.link(actor, self.key), None
        elif self.offered:
            await hall.accounts.keys.promise(actor, self.offered)
            self.promised = True
        return actor

    async def redeem(self, hall: Hall, code: str) -> Actor:
        self.actor, _ = await hall.accounts.redeem(self.address, "call", code)
        return await self.link(hall, self.actor)

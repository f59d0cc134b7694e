"""From what a client proved to the account that it plays under."""

from dataclasses import dataclass

from atoll.games.refusal import Refusal
from atoll.hall import keys
from atoll.hall.gate import log_sign_up
from atoll.hall.hall import Hall
from atoll.hall.limits import network
from atoll.hall.players import admit
from atoll.store import credentials
from atoll.store.players import Player


@dataclass
class Proof:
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
    player: Player | None = None
    """Whom a password or a code has shown the client to be, or the guest that it became."""
    secret: str = ""
    """The call that goes with `player`, which a new password or a recovery ends."""
    new_password: str | None = None
    """What was given as the password of a name that nobody has."""

    @property
    def has_loose_key(self) -> bool:
        """Whether this computer has a key that doesn't lead to the account in use."""
        return bool(self.player and (self.key or self.offered) and not self.promised)


async def recognise(hall: Hall, proof: Proof) -> Player | None:
    if proof.player:
        if not (player := await hall.gate.identify(proof.secret, "call")):
            raise _signed_out(proof, proof.player)
    elif proof.key:
        player = await hall.read(credentials.owner, proof.key, hall.clock(), "key")
        player = player or await hall.write(keys.claim, proof.name, proof.key, hall.clock())
    else:
        return None
    return player and admit(player)


async def enrol(hall: Hall, proof: Proof, name: str, password: str | None = None) -> Player:
    """An account under this name, which the key or the password leads to from now on."""
    if proof.key:
        hall.limits.sign_ups.take(network(proof.address))
        player = await hall.write(keys.register, name, proof.key, hall.clock())
        log_sign_up(player, keys.SSH, proof.address)
        return admit(player)
    password = password or proof.new_password
    player, proof.secret = await hall.gate.sign_up(proof.address, "call", name, keys.SSH, password)
    proof.player = player
    await link(hall, proof, player)
    return player


async def link(hall: Hall, proof: Proof, player: Player) -> None:
    """Make this computer's key, if it has one, lead to this account."""
    if proof.key:
        await hall.write(keys.link, player, proof.key, hall.clock())
        proof.player = None
    elif proof.offered:
        await hall.write(keys.promise, player, proof.offered, hall.clock())
        proof.promised = True


async def redeem(hall: Hall, proof: Proof, code: str) -> Player:
    player, proof.secret = await hall.gate.redeem(proof.address, "call", code)
    proof.player = player
    await link(hall, proof, player)
    return player


async def guard(hall: Hall, proof: Proof, player: Player) -> None:
    """Wait, and raise a refusal once the player is banned, or what let them in is revoked."""
    try:
        await hall.gate.guard(player, proof.secret if proof.player else proof.key, "call", "key")
    except Refusal as refusal:
        if refusal.code != "signed_out":
            raise
        raise _signed_out(proof, player) from None


def _signed_out(proof: Proof, player: Player) -> Refusal:
    what = "connection" if proof.player else "key"
    return Refusal("signed_out", f"This {what} no longer signs in as {player.name}.")

"""Making a command count once, however often it is sent."""

from fnmatch import fnmatchcase
from hashlib import sha256
from typing import NamedTuple

from atoll.games.refusal import Refusal
from atoll.hall.actors import Anyone, Operator
from atoll.language import gettext
from atoll.store import receipts
from atoll.store.database import Connection


class Receipt(NamedTuple):
    """It is kept in its command's own transaction, and holds for those arguments only."""

    key: str | None
    """None for a command that came with no id, and so can't be sent again."""
    arguments: str

    @classmethod
    def of(cls, who: Anyone, command: str, id: str | None, *arguments: object) -> "Receipt":
        digest = sha256(ascii(arguments).encode()).hexdigest()[:32]
        player = who.by.id if isinstance(who, Operator) and who.by else who.id
        return cls(id and f"{player}:{command}:{id}", digest)

    def earlier_answer(self, connection: Connection) -> str | None:
        if self.key is None or (found := receipts.find(connection, self.key)) is None:
            return None
        answer, arguments = found
        if not fnmatchcase(self.arguments, arguments):
            raise id_reused()
        return answer

    def keep(self, connection: Connection, answer: object, now: float) -> None:
        if self.key is not None:
            receipts.add(connection, self.key, self.arguments, str(answer), now)


NO_RECEIPT = Receipt(None, "")


def id_reused() -> Refusal:
    why = gettext("That id belongs to a different command. Give each a new one.")
    return Refusal("id_reused", why)

"""What a player holds in chat. Their messages outlast a ban, unless the operator purges them."""

from atoll.hall.runtime.holdings import Holding, PlayerRows


def chat_holding() -> Holding:
    return Holding("chat", (PlayerRows("messages", "messages", "player_id", "at, place, text"),))

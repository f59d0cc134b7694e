"""What is offered about another player."""

from atoll.games.atoms.online.terms import OFFERED
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Person, Stranger
from atoll.hall.pairing.service import Relation
from atoll.present.people import person_offers

ANN, BOB = Actor(1, "Ann"), Person(2, "Bob")
FREE = Relation(BOB, True, False, True, dict.fromkeys(OFFERED.values()))


def names(relation, viewer=ANN):
    return [one.name for one in person_offers(relation, viewer).actions]


def test_only_what_can_work_is_offered():
    assert names(FREE) == ["challenge", "block", "report"]
    assert names(FREE, Stranger()) == ["challenge", "report"]
    assert names(FREE, Stranger(banned="You are banned.")) == []
    assert names(FREE._replace(can_play=False)) == []
    assert names(FREE._replace(blocked=True, can_play=False)) == ["unblock", "report"]


def test_a_player_in_a_quick_game_can_be_challenged_only_to_one_over_days():
    busy = Refusal("already_playing", "Bob is playing.")
    relation = FREE._replace(refusals={t: busy if t.live else None for t in OFFERED.values()})
    challenge = person_offers(relation, ANN).actions[0]
    assert [one.name for one in challenge.choices if not one.unavailable] == ["days"]
    assert challenge.question.detail == "Bob is playing."

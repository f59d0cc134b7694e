"""Left alone, everything ends. Checked once, when a sequence has had its steps."""

from atoll.games.atoms.online.terms import DAY
from tests.sequences.steps.catalogue import Step

_MOST_WAITS = 40
_OPEN_BATTLES = (
    "SELECT league_id FROM battles JOIN leagues ON id = league_id"
    " WHERE seeking = 0 OR host_id NOT IN (SELECT player_id FROM presence)"
)
"""A seek stands for as long as its player is online."""


def last_steps(world):
    """Organisers lift their pauses, and then only time passes."""
    for id, shown in list(world.tournaments.items()):
        if shown.paused:
            organiser = world.by_id[shown.organiser.id].label
            yield Step("resume_tournament", {"tournament": world.label_of(id), "by": organiser})
    for _ in range(_MOST_WAITS):
        if not _still_going(world):
            break
        yield Step("wait", {"seconds": 61 * DAY})
    world.expect(not _still_going(world), "everything can end", _still_going(world))


def _still_going(world):
    going = [*world.unfinished, *(id for id, shown in world.tournaments.items() if not shown.over)]
    going += [id for id, seen in world.leagues.items() if _has_begun(seen) and not seen.paused]
    going += [id for (id,) in world.rig.query(_OPEN_BATTLES)]
    return [world.label_of(id) for id in going]


def _has_begun(seen):
    """A season's idle days are counted from a person's shot."""
    return any(one.score and not one.level for one in seen.scoreboard.players)

"""Who and what is in the hall: as last seen, and as people have asked for it to be.

Steps name things by labels, which stay the same when other steps are left out of a sequence.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from math import inf

from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor, Operator, Stranger
from atoll.store import leagues, tables, tournaments

ADDRESS = "192.0.2.1"
STRANGER = Stranger(ADDRESS, let_look=True)
"""The checks look as a stranger would in an open hall, even while it is private."""
AT_THE_DOOR = "Flo"
"""The one who plays through the second process."""
_MOST_ROUNDS_OF_JOBS = 30


class _Onlooker(Operator):
    """May look into any league, and has no fleet in one."""

    address = ADDRESS


class Broken(AssertionError):
    """The hall broke the rule of this name."""

    def __init__(self, rule, detail):
        super().__init__(f"{rule}: {detail}")
        self.rule = rule


@dataclass(eq=False)
class Person:
    """Wishes and access, none of which a restore may undo."""

    label: str
    actor: Actor
    name: str
    password: str | None = None
    owner: "Person | None" = None
    banned_by_name: bool = False
    hidden: bool = False
    role: str = "player"
    muted: bool = False
    blocks: set[int] = field(default_factory=set)
    old_names: list[str] = field(default_factory=list)

    @property
    def id(self):
        return self.actor.id

    @property
    def banned(self):
        return self.banned_by_name or bool(self.owner and self.owner.banned)

    def keeps_away(self, other):
        return other.id in self.blocks or bool(other.owner and other.owner.id in self.blocks)


@dataclass
class WayIn:
    """What an organiser got by redeeming a guest's recovery code."""

    actor: Actor
    holder: int
    since: float


@dataclass
class Invitation:
    """A code that was given out to let newcomers into the hall."""

    code: str
    tournament: str | None
    ended: bool = False


@dataclass
class Games:
    """History, which a restore puts back. Each map of labels gives an id."""

    tables: dict[str, str] = field(default_factory=dict)
    tournaments: dict[str, str] = field(default_factory=dict)
    leagues: dict[str, int] = field(default_factory=dict)
    battles: dict[str, int] = field(default_factory=dict)
    battles_begun: set[tuple[int, int]] = field(default_factory=set)
    fleets: dict[tuple[int, int, int], str] = field(default_factory=dict)
    """Charts, by league, season and player."""
    stopped: set[str] = field(default_factory=set)
    """The tables whose games an organiser's decision settled."""
    cut_short: set[str] = field(default_factory=set)
    """The tournaments that were ended while a round was being played."""
    days: dict[tuple[int, int], int] = field(default_factory=dict)
    """The day that each league and season has reached."""
    days_played: dict[tuple[int, int], tuple[int, float]] = field(default_factory=dict)
    """The number and the end of the latest day with a shot."""
    days_moved: set[tuple[int, int]] = field(default_factory=set)
    """The seasons in which a pause, or another length of day, may have given a day back."""
    rated: Counter = field(default_factory=Counter)
    """How often each set of players was rated on each day."""
    results: dict[object, object] = field(default_factory=dict)
    """Of each finished game and season, as first seen."""


@dataclass
class Changed:
    """The ids of what has changed since it was last checked."""

    tables: set[str] = field(default_factory=set)
    tournaments: set[str] = field(default_factory=set)
    leagues: set[int] = field(default_factory=set)
    battles: set[int] = field(default_factory=set)
    walls: set[int] = field(default_factory=set)
    inboxes: set[int] = field(default_factory=set)
    access: bool = False
    """An account, a block or a league's members."""


class World:
    def __init__(self, rig, ignored=()):
        self.rig, self._ignored = rig, ignored
        self.people, self.by_id = {}, {}
        self.games, self.backed_up = Games(), None
        self.ways_in = []
        self.registration = "open"
        self.invitations = []
        self.deleted = []
        """People, who are no longer among `people`."""
        self.replaced_cards = []
        self.purged = set()
        """The texts of removed messages."""
        self.dead_invitations = set()
        self.removed = set()
        """Each league and player, where the organiser has ever removed the player."""
        self.shut_out = set()
        """Those of them who were removed from a league by invitation, and are not back."""
        self.begun = []
        """The tables whose games began in this step."""
        self.banned_while_unchecked = set()
        """Those who have been banned ever since the last full check."""
        self.counts = Counter()
        self._jobs_due, self._unread = True, set()
        self.forget_what_was_seen()

    def forget_what_was_seen(self):
        self.tables, self.tournaments, self.leagues, self.ratings = {}, {}, {}, {}
        """The latest view of each, by id."""
        self.battles = {}
        self.changed, self._newest_log = Changed(), 0
        self.unfinished = {}
        """Of the tables, those that are waiting or being played."""

    @property
    def hall(self):
        return self.rig.server

    @property
    def admin(self):
        """As `atoll admin`, which is another process than the server."""
        return self.rig.door.accounts.admin

    def hall_of(self, person):
        return self.rig.door if person.label == AT_THE_DOOR else self.rig.server

    def expect(self, holds, rule, detail=""):
        if not holds and rule not in self._ignored:
            raise Broken(rule, detail)

    def add_person(self, label, actor, password=None, owner=None):
        self.expect(actor.id not in self.by_id, "an id is never given twice", label)
        person = Person(label, actor, actor.name, password, owner)
        self.people[label] = self.by_id[actor.id] = person
        self.rig.keep_online(actor.id)
        return person

    def forget_person(self, person):
        """They were deleted, or signed up after the backup that was restored. Their id is kept."""
        del self.people[person.label]
        self.ways_in = [way for way in self.ways_in if way.actor.id != person.id]
        for other in self.people.values():
            other.blocks.discard(person.id)

    def names(self, ids):
        return [self.by_id[one].label for one in ids if one in self.by_id]

    def label_of(self, id):
        games = self.games
        for known in games.tables, games.tournaments, games.leagues, games.battles:
            for label, found in known.items():
                if found == id:
                    return label
        return id

    def still_in(self, table):
        """The people who are at a table, and not out."""
        seats = enumerate(table.card.seats, 1)
        return [
            self.by_id[seat.player]
            for number, seat in seats
            if seat and seat.player and number not in table.game.out
        ]

    def onlooker(self, league, season=None):
        """The league as somebody with no fleet would see it, even if it is by invitation."""
        return self.hall.leagues.queries.overview(_Onlooker(), league, season)

    def back_up(self):
        self.rig.back_up()
        self.backed_up = deepcopy(self.games)

    def time_passed(self):
        self._jobs_due = True
        self._unread.update(map(leagues.topic, self.games.leagues.values()))
        self._unread.update(map(leagues.topic, self.games.battles.values()))

    def everything_changed(self):
        self.time_passed()
        self._unread.update(map(tables.topic, self.games.tables.values()))
        self._unread.update(map(tournaments.topic, self.games.tournaments.values()))
        self.changed.inboxes.update(self.by_id)
        self.changed.access = True

    async def settle(self):
        """Run the hall's jobs until they have nothing left to do."""
        await self.look()
        for _ in range(_MOST_ROUNDS_OF_JOBS):
            if not self._jobs_due:
                return
            self._jobs_due = False
            try:
                await self.hall.scheduler.run_once()
            except Refusal as refusal:
                raise Broken("no job is refused", refusal) from refusal
            await self.look()
        raise Broken("the jobs come to rest", f"not in {_MOST_ROUNDS_OF_JOBS} rounds")

    async def look(self):
        """Read again whatever the hall has announced."""
        while topics := self._unread | await self.rig.finish_work():
            self._unread = set()
            if tables.LOBBY in topics:
                topics |= self._new_tables()
            for topic in sorted(topics):
                await self._read(*topic.partition(":")[::2])

    def _new_tables(self):
        query = "SELECT id, log_id FROM tables WHERE log_id > ? ORDER BY log_id"
        rows = self.rig.query(query, self._newest_log)
        self._newest_log = rows[-1][1] if rows else self._newest_log
        return {tables.topic(id) for id, _ in rows}

    async def _read(self, kind, id):
        changed = self.changed
        if kind == "table":
            self._note_table((await self.hall.tables.queries.get(STRANGER, id)).table)
        elif kind == "tournament":
            shown = self.tournaments[id] = await self.hall.tournaments.get(STRANGER, id)
            changed.tournaments.add(id)
            self._jobs_due |= (shown.next_round or inf) <= self.rig.now
        elif kind == "league" and int(id) in self.games.leagues.values():
            old, new = self.leagues.get(int(id)), await self.onlooker(int(id))
            self.leagues[int(id)] = new
            changed.leagues.add(int(id))
            self._jobs_due |= not old or old.running_season != new.running_season
        elif kind == "league" and int(id) in self.games.battles.values():
            self.battles[int(id)], self._jobs_due = await self.onlooker(int(id)), True
            changed.battles.add(int(id))
        elif kind in ("feed", "inbox"):
            changed.inboxes.add(int(id))
        elif kind == "said" and id.startswith("league:"):
            changed.walls |= {int(id.removeprefix("league:"))} - {*self.games.battles.values()}
        elif kind == "seeks":
            self._jobs_due = True
        elif kind in ("player", "blocks", "members", "admission"):
            changed.access = self._jobs_due = True
        elif kind == "names":
            self.everything_changed()

    def _note_table(self, table):
        card, old = table.card, self.tables.get(table.card.id)
        is_new = not old and card.id not in self.games.tables.values()
        if is_new:
            who = "-".join(sorted(self.names(card.players))) or "bots"
            number = 1 + sum(label.startswith(f"{who}:") for label in self.games.tables)
            self.games.tables[f"{who}:{number}"] = card.id
        if card.state == "playing" and (is_new or (old and old.card.state == "waiting")):
            self.begun.append(card.id)
        self.tables[card.id] = self.unfinished[card.id] = table
        if card.finished:
            del self.unfinished[card.id]
            self._jobs_due |= not (old and old.card.finished)
        self.changed.tables.add(card.id)
        if table.mover and table.mover.player:
            self.changed.inboxes.add(table.mover.player)

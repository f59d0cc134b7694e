"""Alpha-beta search for two players.

Moves are ordered by the network's opinion of where they lead, and those it thinks little of are
searched less deeply. Values are for the player to move.
"""

import numpy as np

from atoll.bots.atoms.network import PATTERNS, Record, forward, layout, patterns
from atoll.bots.atoms.planes import drop, near, occupied
from atoll.bots.jit import compiled, count_bits, inlined, inner, lowest_bit, recursive, spliced

WIN = 30000
"""Less the number of atoms on the final board, so that a quicker win is worth more."""
PROVEN = WIN - 1000
DEEPEST = 40
INPUTS = PATTERNS + 8

_SLOTS = 1 << 17
_DOUBT = 100
"""A move that looks this much worse than the best is searched a ply less."""
_EXACT, _AT_LEAST, _AT_MOST = 0, 1, 2


WORKSPACE = layout(
    INPUTS,
    [
        *(
            (name, np.int64)
            for name in ("nodes", "limit", "atoms", "salt", "thorough", "best", "value")
        ),
        ("killers", np.int64, (DEEPEST + 1, 2)),
        ("ranked", np.int64, (DEEPEST + 1, 64)),
        ("table", np.int64, (_SLOTS, 2)),
    ],
)


@inlined
def inputs(space: Record, low: int, high: int, own: int, foe: int) -> tuple[tuple[int, ...], bool]:
    """What the network sees, and whether the player to move wins at once.

    Where primed squares of both colours touch, patterns can't tell what a capture would lead to,
    so one is played out.
    """
    counts = patterns(space, low, high, own, foe)
    contact = own & low & high & near(space, foe & low & high)
    touched = left = recaptures = 0
    won = False
    if contact:
        low, high, touched, won = drop(space, low, high, 1 << lowest_bit(contact), foe)
        left = foe & ~touched
        recaptures = left & low & high & near(space, (own | touched) & low & high)
    return counts + (  # noqa: RUF005
        4 * (contact != 0),
        count_bits(foe & touched),
        count_bits(own & touched),
        min(count_bits(left), 8),
        min(count_bits(left & low & high), 4),
        4 * (recaptures != 0),
        count_bits(touched) * (recaptures != 0),
        min(count_bits(own), 8),
    ), won


@inner
def _after(space: Record, low: int, high: int, own: int, foe: int, at: int, ply: int) -> int:
    """What a move is worth to its maker, by the look of the position that it leaves."""
    space.nodes += 1
    low, high, touched, won = drop(space, low, high, 1 << at, foe)
    if won:
        return int(WIN - space.atoms - ply)
    own, foe = (own | touched) & occupied(space, low, high), foe & ~touched
    counts, lost = inputs(space, low, high, foe, own)
    if lost:
        return int(space.atoms + ply + 1 - WIN)
    value = forward(space.weights, counts)
    return max(-PROVEN + 1, min(PROVEN - 1, -value))


@spliced
def _last_ply(space: Record, low: int, high: int, own: int, foe: int, ply: int, beta: int) -> int:
    """The best move's worth, among those that can change much: most nodes are here."""
    moves, best = space.full & ~foe, -WIN
    primed, exposed = own & low & high, near(space, foe & low & high)
    first, second = space.killers[ply, 0], space.killers[ply, 1]
    captures, quiet = primed & exposed, moves & ~exposed & ~primed & (high | first | second)
    if (captures or quiet) and not space.thorough:
        # With moves left out, a loss can't be proven.
        moves, best = primed if captures else primed | quiet, 1 - PROVEN
    for kind in (captures, first, second, primed, own, moves):
        batch = kind & moves
        moves ^= batch
        while batch:
            at = lowest_bit(batch)
            batch ^= 1 << at
            best = max(best, _after(space, low, high, own, foe, at, ply))
            if best >= beta:
                if first != 1 << at:
                    space.killers[ply, 0], space.killers[ply, 1] = 1 << at, first
                return best
    return best


@inner
def _rank(space: Record, low: int, high: int, own: int, foe: int, moves: int, ply: int) -> int:
    """Fill this ply's `ranked` with worth * 64 + square, best first. Return how many."""
    count = 0
    while moves:
        at = lowest_bit(moves)
        moves ^= 1 << at
        entry, place = _after(space, low, high, own, foe, at, ply) * 64 + at, count
        while place and space.ranked[ply, place - 1] < entry:
            space.ranked[ply, place] = space.ranked[ply, place - 1]
            place -= 1
        space.ranked[ply, place] = entry
        count += 1
    return count


@inner
def _mix(key: int, plane: int) -> int:
    product = np.int64(np.uint64(key ^ plane) * np.uint64(0x5851F42D4C957F2D))
    return int(product ^ (product >> 32 & 0xFFFFFFFF))


@recursive(WORKSPACE)
def _search(
    space: Record,
    low: int,
    high: int,
    own: int,
    foe: int,
    depth: int,
    ply: int,
    alpha: int,
    beta: int,
) -> int:
    """The result means nothing once `nodes` has passed `limit`."""
    if depth == 1 and ply:
        return _last_ply(space, low, high, own, foe, ply, beta)
    key = _mix(_mix(_mix(space.salt, low), high), own)
    slot, first = key & (_SLOTS - 1), -1
    if space.table[slot, 0] == key:
        entry = space.table[slot, 1]
        first, bound, value = entry & 63, entry >> 6 & 3, entry >> 16
        decides = bound == _EXACT or (value >= beta if bound == _AT_LEAST else value <= alpha)
        proven = value > PROVEN if bound == _AT_LEAST else value < -PROVEN
        if ply and decides and (entry >> 8 & 255 >= depth or proven):
            return int(value)
    moves, first = space.full & ~foe, first if ply else space.best
    killer = space.killers[ply, 0] & moves
    if first < 0 and killer and beta - alpha == 1:
        at = lowest_bit(killer)
        first = at if _after(space, low, high, own, foe, at, ply) >= beta else -1

    # Rank -1 is the move that was best before, which often saves ranking the others.
    rank = -1 if first >= 0 and moves >> first & 1 else 0
    best, best_at, count = -WIN, 0, 1
    while best < beta and rank < count:
        if rank < 0:
            at, worth, moves = first, 0, moves ^ 1 << first
        else:
            count = count if rank else _rank(space, low, high, own, foe, moves, ply)
            if not count:
                break
            at, worth = space.ranked[ply, rank] & 63, space.ranked[ply, rank] >> 6
        floor, deep = max(alpha, best), depth - 1
        ceiling = beta if best == -WIN else floor + 1
        if rank >= 0 and best > -PROVEN:
            doubt = ((space.ranked[ply, 0] >> 6) - worth) // _DOUBT
            deep -= min(deep, doubt + (rank >= 3) + (rank >= 8) + (rank >= 16))
        new_low, new_high, touched, won = drop(space, low, high, 1 << at, foe)
        mine, theirs = (own | touched) & occupied(space, new_low, new_high), foe & ~touched
        while True:
            if won or not deep or worth < -PROVEN:
                value = worth if rank >= 0 else _after(space, low, high, own, foe, at, ply)
            else:
                value = -_search(
                    space, new_low, new_high, theirs, mine, deep, ply + 1, -ceiling, -floor
                )
            if space.nodes > space.limit:
                return 0
            if value > floor and deep < depth - 1:
                deep = depth - 1
            elif floor < value < beta and ceiling < beta:
                ceiling = beta
            else:
                break
        if value > best:
            best, best_at = value, at
            if not ply:
                space.best, space.value = at, value
        if won or (not deep and rank >= 0 and best > -PROVEN):
            break  # The rest would not be searched either, and look worse.
        rank += 1

    if best >= beta:
        space.killers[ply, 0] = 1 << best_at
    bound = _AT_LEAST if best >= beta else _EXACT if best > alpha else _AT_MOST
    space.table[slot, 0] = key
    space.table[slot, 1] = best << 16 | depth << 8 | bound << 6 | best_at
    return best


@compiled
def search(spaces: Record, low: int, high: int, own: int, foe: int, depth: int, nodes: int) -> bool:
    """Search to a depth, or stop after so many nodes. Say whether it finished.

    `best` and `value` hold the best move so far. Calling again carries on, since the table keeps
    what was found. `atoms` is how many are on the board; a new `salt` empties the table.
    `thorough` makes the last ply try every move, which self-play needs.
    """
    space = spaces[0]
    space.limit = space.nodes + nodes
    _search(space, low, high, own, foe, depth, 0, -WIN, WIN)
    return bool(space.nodes <= space.limit)

"""Games of the engine against itself, as pattern counts with the chances that they should give."""

import numba
import numpy as np

from atoll.bots.atoms import crowd, duel
from atoll.bots.atoms.network import UNIT, new_space, set_shape
from atoll.bots.atoms.planes import drop, occupied, shape_of
from atoll.bots.jit import count_bits, lowest_bit

# A search mostly judges positions that follow a bad move, so the games need some of those too.
BLUNDERS = 0.06


@numba.njit
def _any_of(squares):
    for _ in range(np.random.randint(count_bits(squares))):
        squares ^= 1 << lowest_bit(squares)
    return lowest_bit(squares)


@numba.njit
def _atoms(shape, low, high, squares):
    levels = count_bits(squares & low) + 2 * count_bits(squares & high)
    return levels - count_bits(squares & shape.sides) - 2 * count_bits(squares & shape.corners)


@numba.njit
def _play_duel(spaces, depth, trace, patience, seed):
    np.random.seed(seed)
    space = spaces[0]
    counts, chances = np.zeros((200, duel.INPUTS), np.int8), np.zeros(200, np.float32)
    wandered, leads = np.zeros(200, np.bool_), np.zeros(200, np.float32)
    low, high, own, foe, moves, won = space.sides, space.corners, 0, 0, 0, False
    space.salt += 1
    opening = np.random.randint(2, 3 + count_bits(space.full) // 5)
    while not won:
        space.best, space.atoms = -1, moves
        for deep in range(1, depth + 1):
            duel.search(spaces, low, high, own, foe, deep, 1 << 40)
        for number, count in enumerate(duel.inputs(space, low, high, own, foe)[0]):
            counts[moves, number] = count
        chances[moves] = 0.5 + 0.5 * np.tanh(space.value / UNIT / 2)
        lead = _atoms(space, low, high, own) - _atoms(space, low, high, foe)
        leads[moves] = min(1, max(0, 0.5 + lead / count_bits(space.full) / 3))
        wandered[moves] = moves < opening or np.random.random() < BLUNDERS
        at = _any_of(space.full & ~foe) if wandered[moves] else space.best
        low, high, touched, won = drop(space, low, high, 1 << at, foe)
        own, foe = foe & ~touched, (own | touched) & occupied(space, low, high)
        moves += 1
    for move in range(moves - 2, -1, -1):
        if 0.0001 < chances[move] < 0.9999:
            if not wandered[move]:
                chances[move] += trace * (1 - chances[move + 1] - chances[move])
            chances[move] += (1 - patience) * (leads[move] - chances[move])
    return counts[:moves], chances[:moves]


class DuelGames:
    inputs = duel.INPUTS
    other_boards = 0.05

    @staticmethod
    def study(generation):
        """How many generations of games to fit, at what rate, and for how many epochs."""
        return 3 if generation <= 10 else 5, 0.004, 2

    schedule = (
        [(1000, 1, 0.8, 0.93)] * 5
        + [(600, 2, 0.8, 0.93)] * 5
        + [(1500, 2, 0.8, 0.97)] * 4
        + [(2000, 2, 0.7, 0.995)] * 10
    )
    """For each generation: games, search depth, lambda and patience."""

    def __init__(self):
        self.space = new_space(duel.WORKSPACE)
        self.space["thorough"] = True

    def play(self, size, depth, trace, patience, rng):
        set_shape(self.space, shape_of(size))
        return _play_duel(self.space, depth, trace, patience, rng.getrandbits(31))


@numba.njit
def _play_crowd(spaces, players, descents, trace, patience, seed):
    np.random.seed(seed)
    space = spaces[0]
    counts = np.zeros((200, crowd.SEATS, crowd.INPUTS), np.int8)
    chances = np.zeros((201, crowd.SEATS), np.float32)
    playing, wandered = np.zeros((200, crowd.SEATS), np.bool_), np.zeros(200, np.bool_)
    shares = np.zeros((200, crowd.SEATS), np.float32)
    state, moves, won = space.root, 0, False
    state[:] = 0
    state[crowd.LOW], state[crowd.HIGH] = space.sides, space.corners
    state[crowd.PLAYING] = (1 << players) - 1
    while not won:
        for seat in range(players):
            playing[moves, seat] = state[crowd.PLAYING] >> seat & 1
            atoms = _atoms(space, state[crowd.LOW], state[crowd.HIGH], state[seat])
            shares[moves, seat] = (atoms + 5) / (moves + 5 * players)
            for number, count in enumerate(crowd.inputs(space, state, seat)):
                counts[moves, seat, number] = count
        space.used = 0
        crowd.search(spaces, descents)
        chances[moves] = space.root_chances / space.visits[0]
        turn, branches = state[crowd.TURN], slice(1, 1 + space.branches[0])
        best = 1 + np.argmax(space.visits[branches] + 1000 * (space.winner[branches] == turn))
        wandered[moves] = moves < players or np.random.random() < BLUNDERS
        free = space.full & ~occupied(space, state[crowd.LOW], state[crowd.HIGH])
        at = _any_of(free | state[turn]) if wandered[moves] else np.int64(space.square[best])
        won = crowd.play(space, state, at)
        moves += 1
    chances[moves, turn] = 1
    for move in range(moves - 1, -1, -1):
        if not wandered[move]:
            chances[move] += trace * (chances[move + 1] - chances[move])
        chances[move] += (1 - patience) * (shares[move] - chances[move])
    return counts[:moves], chances[:moves], playing[:moves]


class CrowdGames:
    inputs = crowd.INPUTS
    other_boards = 0.25

    @staticmethod
    def study(generation):
        return 3 + generation // 4, 0.004 / (1 + generation / 20), 2 if generation < 15 else 1

    schedule = [(500, 1, 0.9, 0.95)] * 8 + [(700, 8, 0.9, 0.97)] * 4 + [(1000, 8, 0.85, 0.995)] * 16
    """For each generation: games, descents of the tree for a move, lambda and patience."""

    def __init__(self):
        self.space = new_space(crowd.WORKSPACE)

    def play(self, size, descents, trace, patience, rng):
        set_shape(self.space, shape_of(size))
        players, seed = rng.choice([3, 3, 4, 5, 6]), rng.getrandbits(31)
        counts, chances, playing = _play_crowd(self.space, players, descents, trace, patience, seed)
        return counts[playing], chances[playing]

"""The rules of both games, for the rules page, the screens and line mode."""

from typing import NamedTuple

from atoll.language import gettext


class Section(NamedTuple):
    title: str
    paragraphs: tuple[str, ...]


def atoms_section() -> Section:
    paragraphs = (
        gettext(
            "Take turns to add one atom, to an empty square or to one of your own. A square "
            "explodes when it reaches its critical mass: 2 atoms in a corner, 3 on a side, "
            "4 elsewhere. It throws one atom into each square beside it, and all the atoms there "
            "become yours. Those squares may explode in turn."
        ),
        gettext("Lose your last atom and you are out. The last player in wins."),
    )
    return Section("Atoms", paragraphs)


def puzzles_section() -> Section:
    paragraphs = (
        gettext(
            "You are Red, and can win in so many of your own moves, whatever Blue does. Any move "
            "that wins as fast is right. After a wrong one, Blue shows you why, and you try again."
        ),
        gettext(
            "The puzzle of the day is the same for the whole hall. Solve it each day for a streak. "
            "The endless run goes up a level for each puzzle solved at the first try, and down for "
            "the others."
        ),
    )
    return Section(gettext("Puzzles"), paragraphs)


def sinkem_section() -> Section:
    paragraphs = (
        gettext(
            "Everyone in the league has a zone of sea with five hidden ships: Carrier (5 squares), "
            "Battleship (4), Cruiser (3), Submarine (3) and Destroyer (2). Ships may touch."
        ),
        gettext(
            "You get five shots a day, unless the league sets another number. Fire them when you "
            "like, at whom you like; shots left at the end of the day are lost. A hit scores 1. "
            "A hit that sinks a ship also scores the ship's length. Everyone sees every shot, so "
            "a ship that you wound may be sunk by a rival."
        ),
        gettext(
            "In a league with refits, a sunk player keeps their score and may hide a new fleet "
            "from the next playing day. The old one is then shown to all. Without refits, a sunk "
            "player watches, and the season ends when one fleet is left afloat."
        ),
        gettext(
            "A season also ends after 14 playing days without a shot, on the league's end date, "
            "or when the organiser ends it. A league may give its seasons a length, in playing "
            "days from the first shot. The highest score wins, sunk or not."
        ),
        gettext(
            "A battle is played in one sitting, by 2 to 10. A day is a round, in which everybody "
            "fires at once, and a fleet that is sunk still fires that round's shots. The battle "
            "ends with the round that leaves at most one fleet afloat. Whoever gives up, or lets "
            "three rounds in a row pass, is out and is placed last."
        ),
    )
    return Section("Sink'em", paragraphs)

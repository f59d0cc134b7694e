"""The rules, and the keys of each screen, in the markup of `reader.read_page`."""

from atoll.language import gettext
from atoll.present.rules import atoms_section, puzzles_section, sinkem_section


def atoms_rules() -> str:
    return _page(*atoms_section())


def atoms_puzzles() -> str:
    return _page(*puzzles_section())


def sinkem_rules() -> str:
    return _page(*sinkem_section())


def atoms_screen() -> str:
    marks = gettext(
        "A filled square is one atom from exploding. The last move is between » and «. Any key "
        "skips a cascade; + and - set its pace. H gives a hint, and V reviews a finished game."
    )
    keys = (
        gettext("First player: W or E up, S, Z or X down, A left, D right; Space or Tab."),
        gettext("Second player: the arrow keys; Enter."),
        gettext(
            "With more than two at one keyboard, either set serves whoever is to move. On a shared "
            "file everyone uses the arrow keys and Enter."
        ),
    )
    return _page(gettext("On the screen"), (marks,)) + _page(gettext("Keys"), ("\n".join(keys),))


def atoms_table() -> str:
    paragraphs = (
        gettext(
            "Move with the arrow keys and place with Enter or Space, or click. A filled square is "
            "one atom from exploding, and the last move is between » and «. Any key skips a "
            "cascade."
        ),
        gettext(
            "C chats, G resigns, and P replays the moves so far. H gives a hint, against bots "
            "only. After the game, V reviews it and N offers a rematch. O challenges or blocks "
            "somebody at the table."
        ),
        gettext(
            "Esc goes to the lobby and keeps your seat. If the table has a clock, it runs on, and "
            "whoever runs out of time is out. If it has none, W claims the win once the player to "
            "move has stayed away for long enough: usually three days."
        ),
    )
    return _page(gettext("At a table"), paragraphs)


def sinkem_screen() -> str:
    marks = gettext(
        "A ring is a miss and a cross is a hit. Press 1 and type squares, or aim with the arrow "
        "keys or the mouse."
    )
    practice = gettext(
        "P at Home opens a private league against bots. There, T ends the day, O shows the odds "
        "on an enemy zone, and R at Home starts afresh."
    )
    entry = gettext(
        "Type the ship's number, then the row, column and heading: 5 C 4 N puts the Destroyer on "
        "C4 and B4. A row and column with heading X removes the ship there. Or move with the arrow "
        "keys or the mouse, turn with T or the right button, and place with Enter or a click. "
        "R places all five at random. Nothing is kept until you confirm the fleet, and then it is "
        "fixed. If you have played in the league before, a random fleet is offered, and Y "
        "accepts it."
    )
    return (
        _page(gettext("On the screen"), (marks,))
        + _page(gettext("Practice"), (practice,))
        + _page(gettext("Ship Entry"), (entry,))
    )


def _page(title: str, paragraphs: tuple[str, ...]) -> str:
    return f"\n# {title}\n" + "\n\n".join(paragraphs) + "\n"

"""A tournament's standings as a file for a spreadsheet."""

import csv
import io

from atoll.hall.tournaments.views import TournamentView
from atoll.language import ENGLISH, speaking
from atoll.present.tournaments.words import tie_breaks


def standings_csv(shown: TournamentView) -> str:
    """With a byte-order mark, without which Excel does not read UTF-8.

    Programs go by its headings, so those are the same in every language.
    """
    text = io.StringIO()
    rows = csv.writer(text)
    with speaking(ENGLISH):
        named = enumerate(tie_breaks(shown.plan.format), 1)
    breaks = [f"Tie-break {n}: {words}" for n, words in named]  # untranslated
    rows.writerow(["Place", "Name", "Points", "Games", *breaks])  # untranslated
    for one in shown.standings:
        name = _as_text(shown.names[one.entrant])
        rows.writerow([one.place, name, one.points, one.games, *one.tie_breaks])
    return "\ufeff" + text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet would run `=1+1`, and make a number or a date of `007` or `1-2`."""
    return name if name[0].isalpha() else f"'{name}"

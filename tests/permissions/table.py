"""Reading table.txt."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROLES = "stranger", "outsider", "invitee", "player", "removed", "banned", "organiser"
STAFF_ROLES = "stranger", "player", "moderator", "operator"
RUNNING = "running the hall"
LEAGUE, ODDS = "GET /leagues/{league}", "GET /leagues/{league}/odds/{target}"
SHOTS, NEWS = f"{LEAGUE}/shots", f"{LEAGUE}/news"
TABLE, HINT = "GET /tables/{table}", "GET /tables/{table}/hint"


@dataclass(frozen=True)
class Row:
    place: str
    action: str
    cells: dict = field(compare=False)
    exceptions: dict = field(compare=False, default_factory=dict)

    @property
    def kind(self):
        if self.place in ("account", "tournament"):
            return self.place
        return "table" if self.place.endswith("table") else "league"

    def expected(self, way, role):
        return self.exceptions.get(way, {}).get(role, self.cells[role])


def _read():
    rows, place = [], None
    for line in Path(__file__).with_name("table.txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        name, *words = re.split(r" {2,}", line.strip())
        place = name.strip("[]") if name.startswith("[") else place
        roles = STAFF_ROLES if place == RUNNING else ROLES
        cells = dict(zip(roles, words, strict=True))
        if name.startswith("["):
            assert tuple(words) == roles, line
        elif name.startswith("on "):
            for way in name.removeprefix("on ").split(", "):
                rows[-1].exceptions[way] = {r: cell for r, cell in cells.items() if cell != "."}
        else:
            rows.append(Row(place, name, cells))
    return rows


ROWS = [row for row in _read() if row.place != RUNNING]
STAFF_ROWS = [row for row in _read() if row.place == RUNNING]

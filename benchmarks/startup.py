"""Seconds from starting the command to its first screen: the median of nine starts."""

from pathlib import Path
from statistics import median

from benchmarks.screens import seconds_to


def measure(folder: Path) -> dict[str, float]:
    drop = folder / "DOOR32.SYS"
    drop.write_bytes(b"0\r\n0\r\n38400\r\nA BBS\r\n1\r\nA Name\r\nNemo\r\n50\r\n90\r\n1\r\n1\r\n")
    starts = {
        "home": ("At this keyboard",),
        "atoms_local": ("Red to move", "atoms", "-L"),
        "atoms_file": ("Your name", "atoms", str(folder / "game")),
        "sinkem": ("Ship Entry", "sinkem", "--name", "Ann"),
        "door_greeting": ("Nemo", "door", str(drop)),
        "door_menu": ("Leaderboards", "door", str(drop)),
    }
    figures = {"sinkem_making_the_database_s": seconds_to(*starts["sinkem"])}
    for name, start in starts.items():
        figures[f"{name}_s"] = median(seconds_to(*start) for _ in range(9))
    return figures

"""`atoll door --check`. It stores nothing, and opens no line."""

from atoll.games.refusal import printable
from atoll.language import duration
from atoll.local.data import LocalData
from atoll.terminal.door.launch import Launch


def describe(local_data: LocalData, launch: Launch) -> str:
    drop, flags = launch
    terminal = "ANSI" if drop.ansi else "no ANSI (the caller is asked whether to go on)"
    hall = (
        "the database that --db or ATOLL_DB names" if local_data.named_database else local_data.home
    )
    facts = {
        "Format": drop.form,
        "Alias": f"{drop.alias} (line {drop.alias_line})",
        "Known by": _identity(launch),
        "BBS": flags.bbs or drop.board or "not named",
        "Time left": "no limit" if drop.seconds is None else _minutes(drop.seconds),
        "Idle limit": _minutes(round(flags.idle * 60)) if flags.idle else "none",
        "Terminal": f"{terminal}, {drop.charset}",
        "Line": _line(launch),
        "Hall": str(hall),
        "Log": str(local_data.door_log),
        "Caution": drop.caution,
    }
    return "\n".join(f"{name + ':':12}{printable(fact)}" for name, fact in facts.items() if fact)


def _identity(launch: Launch) -> str:
    drop = launch.drop
    if drop.lasting:
        return "the BBS's lasting key"
    if drop.form == "DORINFOx.DEF" and launch.flags.user is None:
        return "alias and town" if drop.user else "alias alone"
    return f"user number {drop.user} and alias together"


def _minutes(seconds: int) -> str:
    return f"{seconds // 60} minutes" if seconds >= 120 else duration(seconds)


def _line(launch: Launch) -> str:
    drop, flags = launch
    if flags.connect:
        return f"a connection to the BBS at {flags.connect}"
    if flags.socket is not None:
        return f"inherited socket {flags.socket}"
    if not flags.stdio and drop.socket is not None and drop.socket > 2:
        return f"inherited socket {drop.socket} if it is open and input is no terminal, else stdio"
    return "stdio"

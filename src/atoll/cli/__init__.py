"""Argument parsing and wiring.

Commands import what they need when they run, which keeps the first screen quick.
"""

import os
import sys
import threading
from io import TextIOWrapper

import click

from atoll.cli.app import app
from atoll.games.refusal import Refusal, printable
from atoll.local.data import LocalData
from atoll.terminal.ui.encodings import STAND_INS


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors=STAND_INS)
    try:
        status = app(prog_name="atoll", standalone_mode=False, obj=LocalData())
    except Refusal as refusal:
        status = _fail(refusal.message, 1)
    except click.exceptions.NoArgsIsHelpError as group:
        print(group.format_message())
        status = 0
    except click.ClickException as mistake:
        status = _fail(mistake.format_message(), mistake.exit_code)
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except BrokenPipeError:
        # The reader has gone. This keeps Python from complaining as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    if threading.active_count() > 1:
        # A bot may be in the compiler or in native code, which an orderly exit would pull away.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status or 0)
    sys.exit(status)


def _fail(message: str, status: int) -> int:
    print(f"atoll: {printable(message.strip())}", file=sys.stderr)
    return status

"""Putting a login's questions to the person at the terminal."""

import getpass
import os
import subprocess
from collections.abc import Callable
from contextlib import suppress

from provisioner.report.text import printable

TERMINAL = "/dev/tty"


def on_terminal(question: str, is_secret: bool) -> str | None:
    with suppress(EOFError):
        if is_secret:
            return getpass.getpass(printable(question))
        with open(TERMINAL, "w") as screen, open(TERMINAL) as keys:
            print(printable(question), end="", file=screen, flush=True)
            return keys.readline()
    return None


def by_program(question: str, _: bool) -> str | None:
    done = subprocess.run([os.environ["SSH_ASKPASS"], question], stdout=subprocess.PIPE, text=True)
    return None if done.returncode else done.stdout.rstrip("\n")


def has_terminal() -> bool:
    with suppress(OSError), open(TERMINAL) as terminal:
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()  # in the background, a read would stop us
    return False


def way_to_ask() -> Callable[[str, bool], str | None] | None:
    """The function that asks the user, chosen as ssh does: SSH_ASKPASS or the terminal. None if there is neither."""
    wish, terminal = os.environ.get("SSH_ASKPASS_REQUIRE"), has_terminal()
    is_wanted = wish == "force" or (
        os.environ.get("DISPLAY") and wish != "never" and (wish == "prefer" or not terminal)
    )
    if is_wanted and os.environ.get("SSH_ASKPASS"):
        return by_program
    return on_terminal if terminal else None

"""The `provision` program. It imports nothing slow before it can take a Ctrl-C."""

import atexit
import os
import signal
import sys


def program() -> None:
    """The command, in a process of its own. It runs the exit handlers, and ends before Python is taken apart.

    The threads of hosts and links may still be running, above all after Ctrl-C, and can crash that.
    """
    status = 1
    # Handlers run from the last to the first.
    atexit.register(lambda: os._exit(status))
    try:
        from provisioner.cli import main

        main()
    except KeyboardInterrupt:
        sys.exit(status := 128 + signal.SIGINT)
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
        raise


if __name__ == "__main__":
    program()

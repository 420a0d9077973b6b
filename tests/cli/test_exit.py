"""The command ends before Python is taken apart, which threads that still run may crash."""

import subprocess
import sys

import pytest

SCRIPT = """
import atexit, os, sys
from importlib.metadata import entry_points
from provisioner import cli

class CrashesWhenTakenApart:
    __del__ = lambda self, abort=os.abort: abort()

def app(real=cli.app, **how):
    atexit.register(os.write, 2, b"tidied")
    if "bug" in sys.argv:
        raise RuntimeError("a bug")
    real(**how)

cli.app, held = app, CrashesWhenTakenApart()
entry_points(group="console_scripts")["provision"].load()()
"""


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [(["--version"], 0, "provision "), (["lint", "/no/such.yaml"], 2, "error: "), (["bug"], 1, "RuntimeError: a bug")],
)
def test_it_keeps_its_status_and_its_output_and_tidies_up(arguments, status, said):
    done = subprocess.run([sys.executable, "-c", SCRIPT, *arguments], capture_output=True, text=True)
    assert done.returncode == status and said in done.stdout + done.stderr and done.stderr.endswith("tidied")


def test_ctrl_c_while_it_starts_is_no_crash():
    script = """if True:
        import signal, sys
        from importlib.metadata import entry_points
        sys.addaudithook(lambda event, given: (event, given[:1]) == ("import", ("typer",)) and signal.raise_signal(2))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        entry_points(group="console_scripts")["provision"].load()()
    """
    done = subprocess.run([sys.executable, "-c", script, "--version"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")

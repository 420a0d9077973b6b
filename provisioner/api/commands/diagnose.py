import sys
from pathlib import Path

from provisioner.errors import InputError
from provisioner.stack import diagnosis
from provisioner.stack.diagnosis import Diagnosis


def diagnose(log: str | Path) -> Diagnosis:
    """A build log's first error, and its cause and fix if it is a known one. `-` is standard input."""
    try:
        content = sys.stdin.buffer.read() if log == "-" else Path(log).read_bytes()
    except OSError as error:
        raise InputError(f"can't read {log}: {error.strerror}") from None
    return diagnosis.diagnose(content.decode("utf-8-sig", errors="replace"))

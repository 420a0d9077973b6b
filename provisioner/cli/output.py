"""stdout and stderr. A failure to write them never stops a run half way, and never passes for success."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO


class Output(io.FileIO):
    """A stream that remembers its first write error, and drops what it is given from then on."""

    error: OSError | None = None

    def write(self, data: Any, /) -> int:
        if not self.error:
            try:
                return super().write(data)
            except OSError as error:
                self.error = error
        return len(data)


def forgiving(stream: TextIO) -> tuple[TextIO, Output | None]:
    """Wrap stdout or stderr in an Output. A stream that is no file, such as a notebook's, is left as it is."""
    if not (isinstance(stream, io.TextIOWrapper) and stream in (sys.__stdout__, sys.__stderr__)):
        return stream, None
    output = Output(stream.fileno(), "w", closefd=False)
    # A name that the encoding lacks must not fail a host either.
    text = io.TextIOWrapper(io.BufferedWriter(output), stream.encoding, "backslashreplace", line_buffering=True)
    return text, output


@contextmanager
def guarded_output() -> Iterator[None]:
    """Exit with status 1 at the end if stdout could not be written. A pager or `head` that quit is no error."""
    before = sys.stdout, sys.stderr
    (sys.stdout, output), (sys.stderr, _) = map(forgiving, before)
    try:
        yield
    except SystemExit as end:
        sys.stdout.flush()
        if not (output and output.error) or isinstance(output.error, BrokenPipeError):
            raise
        print(f"error: the output is not whole: can't write to stdout: {output.error.strerror}", file=sys.stderr)
        sys.exit(end.code or 1)
    finally:
        sys.stderr.flush()
        sys.stdout, sys.stderr = before

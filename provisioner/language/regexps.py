"""Users' regular expressions, under a task's `timeout`.

Nothing can interrupt `re` in a thread, and a pattern that backtracks may run for years. So under a time limit each call
is first made in a child process, which its own alarm ends. Only a call that came back there is then made here.
"""

import pickle
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from provisioner import time_limit
from provisioner.errors import TimedOut

T = TypeVar("T")
CHILD = """
import contextlib, pickle, signal, sys
signal.signal(signal.SIGALRM, signal.SIG_DFL)
while sys.stdin.buffer.peek(1):
    seconds, function, calls, options = pickle.load(sys.stdin.buffer)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    with contextlib.suppress(Exception):
        for arguments in calls:
            function(*arguments, **options)
    signal.setitimer(signal.ITIMER_REAL, 0)
    print(flush=True)
"""
children: "WeakKeyDictionary[time_limit.TimeLimit, subprocess.Popen[bytes]]" = WeakKeyDictionary()


def try_in_child(
    limit: time_limit.TimeLimit, function: Callable[..., Any], calls: list[tuple[str, ...]], options: dict[str, int]
) -> None:
    if limit not in children:
        argv, pipe = [sys.executable, "-I", "-S", "-c", CHILD], subprocess.PIPE
        started = subprocess.Popen(argv, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        children[limit] = limit.resources.enter_context(started)
    child = children[limit]
    assert child.stdin and child.stdout
    pickle.dump((time_limit.seconds_until(limit.deadline), function, calls, options), child.stdin)
    child.stdin.flush()
    if not child.stdout.readline():
        raise TimedOut(f"it was matching the regular expression '{calls[0][0]}'")


def call_each(function: Callable[..., T], calls: list[tuple[str, ...]], **options: int) -> list[T]:
    if calls and (limit := time_limit.CURRENT.get()):
        # The child knows only the built-in types.
        plain = {name: int(value) for name, value in options.items()}
        try_in_child(limit, function, [tuple(map(str, arguments)) for arguments in calls], plain)
    return [function(*arguments, **options) for arguments in calls]


def call(function: Callable[..., T], *arguments: str, **options: int) -> T:
    """Call a function of `re` within the time limit, as in `call(re.sub, pattern, new, text, flags=re.MULTILINE)`."""
    return call_each(function, [arguments], **options)[0]


def matching(pattern: str, texts: Sequence[str], function: Callable[..., object] = re.search) -> list[int]:
    """The indexes of the texts that match."""
    matches = call_each(function, [(pattern, text) for text in texts])
    return [index for index, match in enumerate(matches) if match]

"""Runs sudo with a terminal of its own, for `requiretty`. Our bytes stay in their pipes. Passed on the command line."""

import fcntl
import os
import sys
import termios

if os.fork():  # the leader of a process group can't start a session
    os.wait()
else:
    os.setsid()
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSCTTY, 0)
    os.set_inheritable(ours, True)  # the terminal lasts as long as sudo does
    os.set_inheritable(theirs, True)
    os.execvp(sys.argv[2], sys.argv[2:])

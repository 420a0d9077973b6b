"""Given a folder and requirements, makes a venv there that sees this environment's packages, and installs into it."""

import sys

if "" in sys.path:  # no file in the working folder may pass for a module
    sys.path.remove("")

import glob
import os
import shutil
import subprocess
import sysconfig
import venv

FOLDER, REQUIREMENTS = sys.argv[1], sys.argv[2:]
# Under another name: with the venv's programs first on PATH, `python` must still be the environment's own.
INTERPRETER = os.path.join(FOLDER, "bin", "overlay-python")
WHOLE = os.path.join(FOLDER, "whole")


def make() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    venv.create(FOLDER, symlinks=True)
    for path in glob.glob(glob.escape(FOLDER) + "/bin/python*"):
        os.unlink(path)
    os.symlink(os.path.realpath(sys.executable), INTERPRETER)
    (packages,) = glob.glob(glob.escape(FOLDER) + "/lib/python*/site-packages")
    os.symlink(packages, os.path.join(FOLDER, "packages"))
    standard_library = sysconfig.get_path("stdlib")
    with open(os.path.join(packages, "environment.pth"), "w") as file:
        file.writelines(path + "\n" for path in sys.path if path != standard_library)
    # The environment's own settings may name its index.
    settings = os.path.join(sys.prefix, "pip.conf")
    if os.path.exists(settings):
        os.symlink(settings, os.path.join(FOLDER, "pip.conf"))


def main() -> int:
    # One that is whole is kept, so that a build that goes on sees no new times on its headers and tools.
    if os.path.exists(WHOLE):
        os.unlink(WHOLE)
    else:
        make()
    argv = [INTERPRETER, "-m", "pip", "install", "--no-warn-script-location", "--no-warn-conflicts", *REQUIREMENTS]
    status = subprocess.call(argv, env=dict(os.environ, PIP_USER="0"), close_fds=False)
    if status == 0:
        open(WHOLE, "w").close()
    return status


sys.exit(main())

"""The packages in the place that pip's --target, --prefix or --root names. Suits Python 3.5."""

import json
import os
import sys
import sysconfig
from glob import escape, glob

from provisioner.probes.on_host.distributions import distribution, metadata_in, project_of


def package_folders(target: str, prefix: str, root: str) -> "list[str]":
    if target:
        return [target]
    if not prefix:
        return sorted({os.path.normpath(root + sysconfig.get_path(kind)) for kind in ("purelib", "platlib")})
    # Where pip puts them under a prefix depends on the distribution's patches.
    python = "python{}.{}*".format(*sys.version_info)
    patterns = ["{}{}/{}/*-packages".format(escape(root + prefix), lib, python) for lib in ("/lib*", "/local/lib*")]
    return [folder for pattern in patterns for folder in sorted(glob(pattern))]


def main() -> None:
    question = json.loads(sys.argv[1])
    folders = sorted(set(map(os.path.realpath, package_folders(**question))))
    paths = [path for folder in folders for path in metadata_in(folder)]
    projects = list(map(project_of, paths))
    answer = {
        "is_on_path": not question["target"] and any(os.path.realpath(folder) in folders for folder in sys.path),
        # pip by itself leaves each version's metadata there, and then nothing says whose the files are.
        "distributions": [distribution(path) for path in paths if projects.count(project_of(path)) == 1],
    }
    print("\n" + sys.argv[2] + json.dumps(answer))


main()

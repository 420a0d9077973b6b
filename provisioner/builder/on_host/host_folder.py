"""The digest of a project's folder on this host, and with a `copy` to make, that of the copy. Suits Python 3.5."""

import fnmatch
import hashlib
import json
import os
import shutil
import sys

# What a build by hand leaves, and what is no source.
LEFT_OUT = (".git", "__pycache__", "*.egg-info", "*.pyc", "*.o", ".venv", ".eggs")
LEFT_OUT_AT_TOP = ("build", "dist")


def files_in(root: str) -> "list[str]":
    found = []
    for folder, folders, files in os.walk(root):
        patterns = LEFT_OUT + LEFT_OUT_AT_TOP if folder == root else LEFT_OUT
        kept = [name for name in folders + files if not any(fnmatch.fnmatchcase(name, one) for one in patterns)]
        paths = [os.path.join(folder, name) for name in kept]
        folders[:] = [name for name in folders if name in kept]
        found += [os.path.relpath(path, root) for path in paths if os.path.isfile(path) or os.path.islink(path)]
    return sorted(found)


def digest_of(root: str) -> str:
    digest = hashlib.sha256()
    for name in files_in(root):
        path, content = os.path.join(root, name), hashlib.sha256()
        if os.path.isfile(path):
            with open(path, "rb") as file:
                for block in iter(lambda: file.read(1 << 20), b""):
                    content.update(block)
        else:
            content.update(os.fsencode(os.readlink(path)))
        digest.update(
            json.dumps([name, content.hexdigest(), os.path.isfile(path) and os.access(path, os.X_OK)]).encode()
        )
    return digest.hexdigest()


def main() -> None:
    order = json.loads(sys.argv[1])
    root, copy = order["folder"], order["copy"]
    if not os.path.isdir(root):
        sys.exit("there is no folder " + root)
    for name in files_in(root) if copy else ():
        source, target = os.path.join(root, name), os.path.join(copy, name)
        os.makedirs(os.path.dirname(target), exist_ok=True)
        shutil.copy(source, target, follow_symlinks=os.path.isfile(source))
    print("\n" + sys.argv[2] + json.dumps(digest_of(copy or root)))


main()

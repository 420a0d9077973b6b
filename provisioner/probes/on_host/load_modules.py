"""Loads torch, and then each package's compiled modules, and says what the loader made of them.

The system's own loader is the judge. No reading of ELF files could tell which libraries torch loads beforehand.
"""

import ctypes
import filecmp
import importlib
import importlib.util
import json
import mmap
import os
import re
import signal
import sys
import tempfile
import traceback
from contextlib import suppress
from typing import Any, Callable
from urllib.parse import unquote

from provisioner.probes.on_host.device_code import device_code, in_words, serves
from provisioner.probes.on_host.distributions import distribution, metadata_on_path
from provisioner.probes.on_host.libraries import (
    ANY_LIBRARY_IN_RECORD,
    RUNTIME,
    libraries_in_checkout,
    libraries_of,
    links_to_torch,
)
from provisioner.probes.on_host.pip_marker import text_of

SECONDS = 60
LARGEST = 30  # of a package's libraries. The others are linked like them.
DRIVERS_ERRORS = {34: ", a stub", 803: ", a mismatch with the module", 804: ", a GPU that allows no cuda-compat"}
BESIDE_THE_TOOLKIT = re.compile("cuda$|nccl|cudnn|cutensor|cusparseLt|cudss|nvshmem")
OWN_TAG = "cpython-{}{}".format(*sys.version_info)


class Child:
    """Work in a process of its own, since a library may crash the one that loads it, or clash with the next."""

    def __init__(self, work: "Callable[..., dict[str, Any]]", *arguments: Any) -> None:
        self.answer = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.pid = os.fork()
        if not self.pid:
            try:
                signal.alarm(SECONDS)
                json.dump(work(*arguments), self.answer)
                self.answer.flush()
            finally:
                os._exit(0)

    def result(self) -> "dict[str, Any]":
        status = os.waitpid(self.pid, 0)[1]
        if os.WIFSIGNALED(status):
            number = os.WTERMSIG(status)
            return {"error": "it hangs" if number == signal.SIGALRM else "it dies of " + signal.Signals(number).name}
        self.answer.seek(0)
        return dict(json.loads(self.answer.read() or '{"error": "it ends Python"}'))


def loaded() -> "dict[str, str]":
    """Each library of this process, by the name that it was asked for under. glibc's handle is its list of them."""
    found, link = {}, ctypes.CDLL(None)._handle  # type: dict[str, str], Any
    while link:
        _, name, _, link = (ctypes.c_void_p * 4).from_address(link)
        path = os.fsdecode(ctypes.string_at(name)) if name else ""
        found[os.path.basename(path)] = os.path.normpath(path)
    return {name: path for name, path in found.items() if name.startswith("lib")}


def load_error(path: str) -> "str | None":
    try:
        ctypes.CDLL(path, os.RTLD_NOW)
    except OSError as error:
        return "{}: {}".format(path, error) if path not in str(error) else str(error)
    return None


def import_error(name: str) -> "str | None":
    try:
        importlib.import_module(name)
    except BaseException:
        return traceback.format_exc(limit=-5)
    return None


def modules_of(info: str) -> "list[str]":
    """Not the libraries that a wheel bundles for them, nor those of another Python."""
    found = distribution(info)
    in_place = libraries_in_checkout(unquote(found["origin"].replace("file://", "", 1))) if found["editable"] else []
    paths = [path for path in (*libraries_of(info), *in_place) if not re.search(r"\.libs/|/build/", path)]
    return [path for path in paths if os.path.exists(path) and (OWN_TAG in path or ".cpython-" not in path)][:LARGEST]


def lost_libraries(info: str) -> "list[str]":
    names = ANY_LIBRARY_IN_RECORD.findall(text_of(info, "RECORD"))
    return [path for path in (os.path.join(os.path.dirname(info), name) for name in names) if not os.path.exists(path)]


def for_other_pythons(info: str) -> "list[str]":
    """Its modules, unless it has one for this Python too."""
    tagged = [path for path in libraries_of(info) if ".cpython-" in os.path.basename(path)]
    return [] if any(OWN_TAG in os.path.basename(path) for path in tagged) else tagged


def is_for_numpy_1(path: str) -> bool:
    """A module imports NumPy's C API by name, and NumPy 2's headers give it another name."""
    if os.path.basename(path).startswith("lib") and os.path.getsize(path) > 1 << 24:  # slow to read, and no binding
        return False
    with suppress(OSError, ValueError), open(path, "rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return content.find(b"numpy.core.") >= 0 and content.find(b"numpy._core") < 0
    return False


def by_variant(paths: "list[str]") -> "list[list[str]]":
    """Libraries whose names differ only in numbers, as for CUDA 11 and 12, are alternatives."""
    variants = {}  # type: dict[str, list[str]]
    for path in paths:
        variants.setdefault(re.sub(r"\d+", "", path), []).append(path)
    return list(variants.values())


def first_error(groups: "list[list[str]]", attempt: "Callable[[str], str | None]" = load_error) -> "str | None":
    return next((attempt(group[0]) for group in groups if all(map(attempt, group))), None)


def load_as_pathfinder(path: str) -> "str | None":
    """As a package does that has NVIDIA's pathfinder find each library at its first use, such as CuPy."""
    error, before = load_error(path), None
    while error and error != before:
        missing = re.search(r"lib(\w+)\.so[\d.]*: cannot open shared object", error)
        if not missing:
            break
        if BESIDE_THE_TOOLKIT.match(missing.group(1)):
            return None
        with suppress(Exception):
            importlib.import_module("cuda.pathfinder").load_nvidia_dynamic_lib(missing.group(1))
        error, before = load_error(path), error
    return error


def is_another_environments(name: str, path: str) -> bool:
    """Whether a library came from another conda environment, though this one has its own."""
    own, folder = os.path.join(sys.prefix, "lib", name), os.path.dirname(path)
    is_in_conda = os.path.isdir(folder + "/../conda-meta")
    return is_in_conda and not RUNTIME.match(name) and os.path.exists(own) and not filecmp.cmp(own, path)


def load(info: str, paths: "list[str]", gpus: "list[str]", has_numpy_2: bool) -> "dict[str, Any]":
    before = loaded()
    answer = {"error": first_error(by_variant(paths))}  # type: dict[str, Any]
    answer["libraries"] = {name: path for name, path in loaded().items() if name not in before}
    answer["borrowed"] = [name for name, path in answer["libraries"].items() if is_another_environments(name, path)]
    answer["is_for_torch"] = links_to_torch(info) or distribution(info)["editable"]
    answer["is_for_numpy_1"] = has_numpy_2 and any(map(is_for_numpy_1, paths))
    if gpus:
        code = {entry for path in paths for entry in device_code(path)}
        answer.update(code=in_words(code), lacks=[gpu for gpu in gpus if code and not serves(code, gpu)])
    return answer


def load_after_import(info: str, paths: "list[str]", unusable: "list[str]") -> "dict[str, Any]":
    """A package may itself load what its modules need, or do without some of them."""
    inside = {os.path.relpath(path, os.path.dirname(info)).partition("/")[0] for path in (*paths, *unusable)}
    names = sorted({name.partition(".")[0] for name in inside})
    errors = (import_error(name) for name in names if name and importlib.util.find_spec(name))
    error = next(filter(None, errors), None)
    failed_in = re.findall(r'File "[^"]*-packages/(\w+)', error or "")[-1:]
    if set(failed_in) - {"torch", *names}:  # in a package that it needs, before it could load its own modules
        return {"error": error, "is_fatal": True}
    # One that has alternatives knows what to do where none fits.
    needed = [group for group in by_variant(paths) if len(group) == 1]
    finds_its_own = any(re.match("cuda[-_]pathfinder", text) for text in distribution(info)["requires"])
    failure = first_error(needed, load_as_pathfinder if finds_its_own else load_error)
    return {"error": failure or error, "is_fatal": bool(error)}


def examine(info: str, paths: "list[str]", first: "dict[str, Any]") -> "dict[str, Any]":
    """Only a package that is in doubt is imported, since imports are slow, and some write to the home."""
    found, lost, foreign = distribution(info), lost_libraries(info), for_other_pythons(info)
    answer = dict(first, lost=lost, for_other_pythons=foreign)
    answer.update((field, found[field]) for field in ("version", "origin", "installer", "editable"))
    if first["error"] or first["is_for_numpy_1"] or lost or foreign:
        answer.update(dict({"is_fatal": True}, **Child(load_after_import, info, paths, lost + foreign).result()))
    return answer


def packages(infos: "dict[str, str]", gpus: "list[str]") -> "dict[str, Any]":
    has_numpy_2 = "numpy" in infos and not distribution(infos["numpy"])["version"].startswith("1.")
    # What torch needs of NVIDIA's wheels has been loaded with it.
    modules = {name: modules_of(info) for name, info in infos.items() if not re.match("torch$|nvidia-", name)}
    todo = [name for name, paths in modules.items() if paths or libraries_of(infos[name])]
    at_once = min(8, os.cpu_count() or 1)
    answers = {}  # type: dict[str, Any]
    for start in range(0, len(todo), at_once):
        batch = {name: Child(load, infos[name], modules[name], gpus, has_numpy_2) for name in todo[start:][:at_once]}
        answers.update((name, examine(infos[name], modules[name], child.result())) for name, child in batch.items())
    return answers


def with_torch(gpus: "list[str]") -> "dict[str, Any]":
    error = import_error("torch") if importlib.util.find_spec("torch") else None
    torch, own = sys.modules.get("torch"), {}  # type: Any, dict[str, Any]
    if torch and not error:
        flags = (getattr(torch._C, "_cuda_getArchFlags", str)() or "") if hasattr(torch, "_C") else ""
        named = re.findall(r"(sm|compute)_(\d+)(a?)", flags)
        code = {(int(number), "cubin" if kind == "sm" else "ptx", bool(exact)) for kind, number, exact in named}
        own = {"code": in_words(code), "lacks": [gpu for gpu in gpus if code and not serves(code, gpu)]}
    infos = metadata_on_path()
    if error and "torch" in infos:
        own["lost"] = lost_libraries(infos["torch"])
    own.update(error=error, is_fatal=bool(error), libraries=loaded())
    return {"packages": dict({} if error else packages(infos, gpus), torch=own)}


def start_driver() -> "dict[str, Any]":
    """It takes none of a GPU's memory."""
    if load_error("libcuda.so.1"):
        return {}
    status = ctypes.CDLL("libcuda.so.1").cuInit(0)
    error = "cuInit gives Error {}{}".format(status, DRIVERS_ERRORS.get(status, "")) if status else None
    return {"error": error, "libraries": loaded()}


def main(gpus: "list[str]") -> "dict[str, Any]":
    driver, answer = Child(start_driver), Child(with_torch, gpus).result()
    return {"driver": driver.result(), "packages": answer.get("packages") or {"torch": dict(answer, is_fatal=True)}}


print("\n" + sys.argv[2] + json.dumps(main(json.loads(sys.argv[1]))))

"""Compiles every source of every extension in one ninja run.

torch runs ninja once for each extension, and most have two files, which leaves a large server idle. So each extension
is taken as far as its ninja file, the files are merged with the slowest sources first, and then all are linked.
"""

import multiprocessing
import os
import re
import shlex
import subprocess
import sys
from typing import Any, Callable


class Collected(BaseException):
    """Stops an extension's build once its ninja file is written. Not an Exception, so that setup.py can't catch it."""


def split_ninja_file(folder: str, ccache: "str | None") -> "list[tuple[str, str]]":
    """Each build statement, with the rules and flags that it needs."""
    with open(os.path.join(folder, "build.ninja")) as file:
        lines = file.read().splitlines()
    preamble = "\n".join(line for line in lines if not line.startswith(("build ", "default ")))
    if ccache:
        launcher = shlex.quote(ccache).replace("$", "$$")
        preamble = re.sub(r"(?m)^(cxx|nvcc) = ", lambda match: match.group() + launcher + " ", preamble)
    return [(line, preamble) for line in lines if line.startswith("build ")]


def in_order(edges: "list[tuple[str, str]]", jobs: int, slow_first: "list[str]") -> "list[tuple[str, str]]":
    """ninja starts work in the order in which it was declared.

    The slowest CUDA sources must start early, or the cores idle behind them at the end. They also take the most
    memory, and at the same point, so they start in two groups, among the light ones. The second group lets some of the
    second round go ahead, so that it climbs only when the first is past its peak.
    """

    def source(edge: "tuple[str, str]") -> str:
        return re.sub(r"\$(.)", r"\1", edge[0].partition("compile ")[2])

    def slowness(edge: "tuple[str, str]") -> int:
        named = [index for index, part in enumerate(slow_first) if part in os.path.basename(source(edge))]
        return named[0] if named and source(edge).endswith(".cu") else len(slow_first)

    heavy = sorted((edge for edge in edges if slowness(edge) < len(slow_first)), key=slowness)
    light = [edge for edge in edges if edge not in heavy]
    light.sort(key=lambda edge: -os.path.getsize(source(edge)) if os.path.exists(source(edge)) else 0)
    first = max(1, jobs // 4)
    between = jobs - first + jobs // 3
    return heavy[:first] + light[:between] + heavy[first:] + light[between:]


def run_ninja(folders: "list[str]", jobs: int, slow_first: "list[str]", ccache: "str | None", work: str) -> None:
    edges = in_order([edge for folder in folders for edge in split_ninja_file(folder, ccache)], jobs, slow_first)
    merged = os.path.join(work, "ninja")
    os.makedirs(merged, exist_ok=True)
    with open(os.path.join(merged, "build.ninja"), "w") as top:
        for index, (statement, preamble) in enumerate(edges):
            top.write("subninja {}.ninja\n".format(index))
            with open(os.path.join(merged, "{}.ninja".format(index)), "w") as part:
                # Without a description, the line of progress is the start of a long command.
                part.write("{}\n{}\n  description = {}\n".format(preamble, statement, os.path.basename(statement)))
    sys.stdout.flush()
    if subprocess.call(["ninja", "-j", str(jobs)], cwd=merged):
        sys.exit("the compiler failed")


def in_parallel(work: "Callable[[Any], None]", items: "list[Any]", jobs: int, counted: bool = False) -> None:
    """In processes: torch's build_ext changes the compiler object as it goes."""
    context = multiprocessing.get_context("fork")
    slots = context.Semaphore(jobs)

    def limited(item: Any) -> None:
        try:
            with slots:
                work(item)
        except Exception as error:
            sys.exit(str(error))  # the compiler has already said why

    processes = [context.Process(target=limited, args=(item,)) for item in items]
    for process in processes:
        process.start()
    for done, process in enumerate(processes, 1):
        process.join()
        if counted:
            print("[{}/{}] extensions built".format(done, len(processes)), flush=True)
    if any(process.exitcode for process in processes):
        sys.exit("an extension failed to build")


def install(jobs: int, slow_first: "list[str]", ccache: "str | None", work: str) -> None:
    from setuptools.command.build_ext import build_ext
    from torch.utils import cpp_extension

    def build_extensions(command: Any) -> None:
        command.check_extensions_list(command.extensions)
        # Python passes on the -g of its own build. It costs a quarter of the time and memory of each C++ source.
        if "-g" not in os.environ.get("CFLAGS", "").split() and not command.debug:
            command.compiler.compiler_so = [flag for flag in command.compiler.compiler_so if flag != "-g"]
        temporary, folders, waiting = command.build_temp, [], []

        def build(extension: Any) -> None:
            # Two extensions may compile one source with different flags.
            command.build_temp = os.path.join(temporary, extension.name)
            os.makedirs(command.build_temp, exist_ok=True)
            command.build_extension(extension)

        def collect(folder: str, *_: Any, **__: Any) -> None:
            folders.append(os.path.abspath(folder))
            raise Collected

        # Before torch 1.5 there is no ninja, and only whole extensions can run side by side.
        if not getattr(command, "use_ninja", False):
            command.compiler.compiler_so[:0] = [ccache] if ccache else []
            return in_parallel(build, command.extensions, jobs, counted=True)
        cpp_extension._run_ninja_build = collect
        for extension in command.extensions:
            try:
                build(extension)
            except Collected:
                waiting.append(extension)
        run_ninja(folders, jobs, slow_first, ccache, work)
        cpp_extension._run_ninja_build = lambda *_, **__: None
        return in_parallel(build, waiting, jobs)

    build_ext.build_extensions = build_extensions

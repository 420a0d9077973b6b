"""Compiles every source of every extension in one ninja run.

torch runs ninja once for each extension, and most have two files, which leaves a large server idle. So each extension
is taken as far as its ninja file, the files are merged with the slowest sources first, and then all are linked.
"""

import multiprocessing
import os
import sys
from typing import Any, Callable

from provisioner.builder.on_host.one_ninja import run_ninja


class Collected(BaseException):
    """Stops an extension's build once its ninja file is written. Not an Exception, so that setup.py can't catch it."""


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


def insist_on_ninja(torchs_command: Any) -> None:
    """Some projects turn it off, and then compile one file at a time."""
    original = torchs_command.build_extensions

    def build_extensions(command: Any) -> None:
        if hasattr(command, "use_ninja"):
            command.use_ninja = True
        original(command)

    torchs_command.build_extensions = build_extensions


def install(order: "dict[str, Any]", work: str) -> None:
    from setuptools.command.build_ext import build_ext
    from torch.utils import cpp_extension

    jobs, ccache = order["jobs"], order["ccache"]
    if hasattr(cpp_extension, "BuildExtension"):
        insist_on_ninja(cpp_extension.BuildExtension)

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
        run_ninja(folders, order, work)
        cpp_extension._run_ninja_build = lambda *_, **__: None
        return in_parallel(build, waiting, jobs, counted=True)

    build_ext.build_extensions = build_extensions

"""Rewrites the flags in a ninja file that torch wrote: the fleet's architectures, and the repairs."""

import re
from typing import Any

FLAGS_LINE = re.compile(r"(?m)^((?:cuda_)?(?:dlink_)?(?:post_)?cflags) = (.*)$")
ARCHITECTURE = re.compile(
    r"(?<!\S)'?--?(?:gencode|generate-code|arch|gpu-architecture)'?[= ]\s*'?"
    r"(?:(?:arch=)?(?:compute|sm)_(?P<number>\d+)(?P<suffix>[af]?)\S*|native|all|all-major)'?(?: '?-code[= ]\S+)?(?!\S)"
)
# How many threads nvcc takes is ours to say, since the jobs are sized for their memory.
THREADS = re.compile(r"(?<!\S)(?:--threads|-t)[= ]\d+(?!\S)")
FOR_THIS_PROCESSOR = re.compile(r"-m(?:arch|cpu)=native")


def flags_for(architecture: str) -> "list[str]":
    name = architecture.replace("+PTX", "").replace(".", "")
    kinds = ["sm", "compute"] if "PTX" in architecture else ["sm"]
    return ["-gencode=arch=compute_{0},code={1}_{0}".format(name, kind) for kind in kinds]


def narrowed(flags: str, architectures: "list[str]") -> str:
    """nvcc's flags with the fleet's architectures in place of those that setup.py names.

    One such as sm_90a stays, since the source needs its instructions. The oldest that setup.py names is taken to be
    the oldest that the source compiles for.
    """
    named = [
        (int(found.group("number") or 0), found.group("suffix"), found.group())
        for found in ARCHITECTURE.finditer(flags)
    ]
    wanted = []
    for architecture in architectures:
        number = int(re.sub(r"\D", "", architecture))
        special = [text for own, suffix, text in named if suffix and own == number]
        special += [text for own, suffix, text in named if suffix == "f" and own < number and own // 10 == number // 10]
        if special:
            wanted += special
        elif any(own <= number and not suffix for own, suffix, _ in named):
            wanted += flags_for(architecture)
    if not wanted:
        return flags
    return " ".join([ARCHITECTURE.sub("", flags), *sorted(set(wanted))])


def note_repair(order: "dict[str, Any]", repair: "dict[str, Any]") -> None:
    made = order["receipt"].setdefault("repairs", [])
    if repair["says"] not in made:
        made.append(repair["says"])


def repaired(name: str, flags: str, order: "dict[str, Any]") -> str:
    for repair in order["repairs"]:
        before = flags
        flags = " ".join(repair["replace"].get(word.strip("'"), word) for word in flags.split(" "))
        if repair["is_due"] and name in ("post_cflags", "cuda_post_cflags"):
            flags = " ".join([flags, *repair["nvcc" if name.startswith("cuda") else "cxx"]])
        if flags != before:
            note_repair(order, repair)
    return flags


def note_processor(text: str, order: "dict[str, Any]") -> None:
    """Make the processor an input of the build, if this text has the flag that compiles for it alone."""
    if FOR_THIS_PROCESSOR.search(text):
        order["receipt"]["details"]["processor"] = order["processor"]


def rewritten(preamble: str, order: "dict[str, Any]") -> str:
    def line(found: Any) -> str:
        name, flags = found.groups()
        if name.startswith("cuda"):
            flags = THREADS.sub("", narrowed(flags, order["architectures"]))
        return "{} = {}".format(name, repaired(name, flags, order))

    note_processor(preamble, order)
    return FLAGS_LINE.sub(line, preamble)

"""Puts the GPUs under load, checks what they compute, and measures how fast."""

import itertools
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable

import torch

SIZE = 8192
COPY_BYTES = 1 << 30


def rate(work: "Callable[[], object]", seconds: float, devices: "list[int]") -> float:
    """Runs each second, after a first that is not counted."""

    def finish() -> float:
        for device in devices:
            torch.cuda.synchronize(device)
        return time.monotonic()

    work()
    count, started = 0, finish()
    while not count or finish() - started < seconds:
        for _ in range(10):
            work()
        count += 10
    return count / (finish() - started)


def products(index: int, seconds: float) -> "dict[str, Any]":
    """The first is checked against the CPU, and every later one against the first."""
    kind = torch.float16 if torch.cuda.get_device_capability(index)[0] >= 7 else torch.float32
    left, right = (torch.randn(SIZE, SIZE, device=index).to(kind) for _ in range(2))
    first = left @ right
    error = (first[:8].double().cpu() - left[:8].double().cpu() @ right.double().cpu()).abs().max().item()
    wrong = torch.zeros(1, dtype=torch.int64, device=index) + int(not error < 1)
    speed = rate(lambda: wrong.add_((left @ right != first).any()), seconds, [index])
    return {"wrong": wrong.item(), "tflops": round(2 * SIZE**3 * speed / 1e12, 1)}


def bandwidth(source: int, target: int) -> "dict[str, Any]":
    values = torch.randint(0, 255, (COPY_BYTES,), dtype=torch.uint8, device=source)
    copy = torch.empty(COPY_BYTES, dtype=torch.uint8, device=target)
    speed = rate(lambda: copy.copy_(values), 0.3, [source, target])
    # Within one GPU each byte is both read and written.
    moved = COPY_BYTES * (2 if source == target else 1)
    return {"wrong": int(not torch.equal(copy.cpu(), values.cpu())), "gb_per_second": round(moved * speed / 1e9)}


def each_gpu(seconds: float) -> "dict[str, Any]":
    """All at once, as in real work, since that is what tries the power supply."""
    indices = range(torch.cuda.device_count())
    memory = [bandwidth(index, index) for index in indices]
    with ThreadPoolExecutor(max(1, len(indices))) as pool:
        running, samples = [pool.submit(products, index, seconds) for index in indices], []
        while not all(future.done() for future in running):
            time.sleep(max(0.5, seconds / 10))
            samples.append(subprocess.run(["nvidia-smi", "-q", "-x"], stdout=subprocess.PIPE).stdout.decode())
    found = [
        {"name": torch.cuda.get_device_name(i), "memory": memory[i], "products": running[i].result()} for i in indices
    ]
    return {"gpus": found, "samples": samples}


def between_gpus() -> "dict[str, Any]":
    indices = list(range(torch.cuda.device_count()))
    pairs = {"{} to {}".format(*pair): bandwidth(*pair) for pair in itertools.combinations(indices, 2)}
    ones = [torch.ones(COPY_BYTES // 16, device=index) for index in indices]
    sums = [torch.empty_like(tensor) for tensor in ones]
    speed = rate(lambda: torch.cuda.nccl.all_reduce(ones, sums), 0.5, indices)
    wrong = sum(int((tensor != len(indices)).any().item()) for tensor in sums)
    moved = COPY_BYTES / 4 * 2 * (len(indices) - 1) / len(indices)
    return {"pairs": pairs, "all_reduce": {"wrong": wrong, "gb_per_second": round(moved * speed / 1e9)}}


question = json.loads(sys.argv[1])
print("\n" + sys.argv[2] + json.dumps(between_gpus() if question["between"] else each_gpu(question["seconds"])))

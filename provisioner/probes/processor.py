"""The processor, as far as code that was compiled for it alone depends on it."""

import re

from provisioner.remote.probe import Probe
from provisioner.remote.reads import Run
from provisioner.store import short_hash

# The other flags come and go with kernels and microcode.
INSTRUCTION_SET = re.compile(
    r"s?sse|avx|amx|apx|bmi|fma|f16c|v?aes|sha|adx|abm|movbe|gfni|v?pclmul|asimd|sve|bf16|i8mm|atomics"
)


def read_processor() -> Probe[str]:
    """A digest of its instruction sets."""
    listing = yield from Run(["grep", "-m1", "-E", "^(flags|Features)", "/proc/cpuinfo"])
    return short_hash(sorted(filter(INSTRUCTION_SET.match, listing.stdout.split())))

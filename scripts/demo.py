"""`make demo`: two throwaway SSH hosts on loopback get conda, torch and our example extension. No GPU is needed."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from provisioner.rehearsal.loopback import LoopbackHost

ROOT = Path(__file__).resolve().parent.parent
FOLDER = Path(os.environ.get("PROVISION_DEMO_FOLDER", ROOT / ".demo"))
HOSTS = ("demo1", "demo2")
INVENTORY = f"""all:
  hosts: {{{", ".join(f"{name}: " for name in HOSTS)}}}
  vars:
    # All from conda-forge, and for the CPU: a tenth of the download of a CUDA stack.
    conda_source: channel
    torch_source: conda
    cuda_version: cpu
    torchvision: false
"""


def provision(*arguments: str, capture: bool = False) -> str:
    options = ["-i", "lab.yaml", "--ssh-config", "ssh_config"]
    print(f"\n$ provision {' '.join(arguments)} {' '.join(options)}", flush=True)
    done = subprocess.run(
        [Path(sys.executable).with_name("provision"), *arguments, *options],
        cwd=FOLDER,
        env=os.environ | {"XDG_CACHE_HOME": str(FOLDER / "cache")},
        stdout=subprocess.PIPE if capture else None,
        text=True,
    )
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def main() -> None:
    # One package cache for both hosts halves the download. conda does not lock it, so at first they take turns.
    shared = {"CONDA_PKGS_DIRS": str(FOLDER / "packages")}
    shared |= {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
    with ExitStack() as running:
        hosts = [running.enter_context(LoopbackHost(name, FOLDER / name, shared)) for name in HOSTS]
        (FOLDER / "ssh_config").write_text("".join(host.ssh_config for host in hosts))
        (FOLDER / "lab.yaml").write_text(INVENTORY)
        print(f"Started {' and '.join(HOSTS)} in {FOLDER}. The first run takes a few minutes.")
        provision("run", "extension", "-f", "1")
        counts = json.loads(provision("run", "extension", "--json", capture=True).splitlines()[-1])["hosts"]
    for name, count in counts.items():
        print(f"{name}: ok={count['ok']} changed={count['changed']}")
    if any(count["changed"] for count in counts.values()):
        sys.exit("The rerun changed something.")
    print(f"The rerun changed nothing. To get the disk back: rm -rf {FOLDER}")
    print("\nNext, put your own servers in inventories/lab.yaml, and run:")
    print("    .venv/bin/provision run playbooks/apex.yaml -i lab.yaml")


if __name__ == "__main__":
    main()

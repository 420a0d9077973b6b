"""A release makes a real conda environment, with a stand-in for torch, and locks it. Today's code takes over."""

import pytest
from support.stand_ins import make_wheel, torch_files

pytestmark = pytest.mark.hosts


def test_its_conda_environment_stays_and_its_lock_makes_the_same_one(lab, old, web, init_folder):
    folder, url, _ = web
    make_wheel(folder, "torch", "2.5.1", torch_files("2.5.1+cu124", "12.4"))
    make_wheel(folder, "numpy", "1.0")
    host = lab.host(environment={"PIP_INDEX_URL": url, "PIP_CONFIG_FILE": "/dev/null"})
    lab.variables |= {"conda_source": "channel", "torch_version": "2.5.1", "torchvision": False}
    lock, env = lab.folder / "lab.lock", host.home / "miniconda3/envs/pytorch"
    old.run(init_folder / "playbooks/pytorch.yaml", "--lock", lock).succeeded()
    locked, records = lock.read_text(), {path.name for path in env.glob("conda-meta/*.json")}
    assert (env / "etc/provision/torch.json").exists()

    for playbook in ("pytorch", init_folder / "playbooks/conda.yaml"):
        assert lab.run(playbook).succeeded().changed == []
    env.rename(host.home / "gone")
    ran = lab.run(init_folder / "playbooks/pytorch.yaml", "--lock", lock).succeeded()
    assert "conda packages as locked" in ran.task("conda_env")["message"] and ran.after["torch"] == "2.5.1+cu124"
    assert ({path.name for path in env.glob("conda-meta/*.json")}, lock.read_text()) == (records, locked)

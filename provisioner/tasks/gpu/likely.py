"""Finding an environment takes three round trips, and it is nearly always in the usual place.

So that place is read meanwhile. The engine remembers the answers, and a right guess makes the real reads free.
"""

import posixpath

from provisioner.probes.conda import USUAL_ROOTS, CondaRoot, find_env, find_root
from provisioner.probes.environment import Place
from provisioner.probes.storage import identity_of
from provisioner.probes.survey import survey
from provisioner.probes.system import find_ca_bundle
from provisioner.remote.account import Account
from provisioner.remote.network import Network
from provisioner.remote.probe import Probe, gather, outcome_of
from provisioner.environments.conda import CondaSetup


def read_usual_place(account: Account, conda_prefix: str | None, env_name: str) -> Probe[object]:
    path = posixpath.join(account.home, conda_prefix or USUAL_ROOTS[0])
    root = CondaRoot(path, None, (f"{path}/envs", f"{account.home}/.conda/envs"))
    place = Place.in_conda(env_name, f"{path}/envs/{env_name}", root)
    packages = CondaSetup(account, root, Network(), (), False).want(place.prefix, [], {"bin/python": "python"})
    for_preflight = gather(
        survey(account, place, gpu_stack=False), identity_of(account, path), identity_of(account, place.prefix)
    )
    roots = gather(find_root(account, conda_prefix), find_root(account, path))
    return outcome_of(gather(roots, find_env(root, env_name), for_preflight, packages, find_ca_bundle(account)))

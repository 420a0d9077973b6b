from provisioner.stack.facts import Compiler, Driver, Facts, Gpu, Toolkit
from provisioner.stack.system import System


def host(driver="580.65.06", gpus=("A100",), toolkits=(), gcc=("11.4",), glibc="2.35", env=None, **others):
    return Facts(
        os=System(glibc=glibc),
        driver=Driver(driver, "ok" if driver else "absent"),
        gpus=tuple(Gpu(name) if isinstance(name, str) else name for name in gpus),
        toolkits=tuple(Toolkit(f"/usr/local/cuda-{version}", version) for version in toolkits),
        compilers=tuple(Compiler(f"/usr/bin/g++-{version}", version) for version in gcc),
        envs={"pytorch": env} if env else {},
        **others,
    )

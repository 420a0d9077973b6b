"""`doctor` on faults that are made for real beside a real torch. Each fix is followed as it is printed."""

import json
import re
import shlex
import shutil
import sys
import tarfile

import pytest
from support.lab import TOOLS, write
from support.programs import call, driver_stubs, real_gxx, real_toolkit, real_torch
from support.published import make_sdist
from support.stand_ins import MODULE, build_tools, commit, give_gpus, make_wheel, serve

pytestmark = pytest.mark.hosts
SETUP = """
    from setuptools import setup
    from torch.utils.cpp_extension import BuildExtension, CppExtension
    modules = [CppExtension("ops._C", ["module.cpp"])]
    setup(name="ops", version="1.0", packages=["ops"], ext_modules=modules, cmdclass={"build_ext": BuildExtension})
"""
SOURCE = f'#define NAME _C\n#define ARCHITECTURES ""\n{MODULE}\n'
PROJECT = {"setup.py": SETUP, "module.cpp": SOURCE, "ops/__init__.py": "import torch\nfrom . import _C\n"}
PROJECT["PKG-INFO"] = "Metadata-Version: 2.2\nName: ops\nVersion: 1.0\n"


class Patient:
    def __init__(self, lab):
        self.lab, self.torch = lab, real_torch().parents[1]
        for name, text in PROJECT.items():
            write(lab.folder / "ops-1.0" / name, text)
        with tarfile.open(write(lab.folder / "index/ops/ops-1.0.tar.gz", ""), "w:gz") as sdist:
            sdist.add(lab.folder / "ops-1.0", "ops-1.0")
        url, _ = lab.running.enter_context(serve(lab.folder / "index"))
        self.host = lab.host(environment={"PIP_INDEX_URL": url, "PIP_CONFIG_FILE": "/dev/null"})
        self.python = self.host.home / "venv/bin/python"
        call(real_torch(), "-m", "venv", "--system-site-packages", "--without-pip", self.python.parents[1])
        self.site = next(self.host.home.glob("venv/lib/*/site-packages"))
        write(self.site / "tools.pth", str(build_tools()))
        write(self.host.home / ".profile", ". ~/.bashrc\n")
        self.bashrc = write(self.host.home / ".bashrc", "case $- in *i*) ;; *) return;; esac\n")

    def install(self, code="", *flags, compiler=TOOLS / "g++", name="a.cpp", from_index=True):
        """As somebody's own pip would, from a wheel that was built elsewhere."""
        wheel = make_wheel(self.lab.folder / "wheels", "ops", "1.0", {"ops/__init__.py": PROJECT["ops/__init__.py"]})
        wanted = ["--find-links", wheel.parent, "ops"] if from_index else [wheel]
        call(self.python, "-m", "pip", "install", "--no-index", "--force-reinstall", *wanted)
        self.module = self.site / "ops/_C.so"
        linker = ["-Xlinker", "--no-as-needed", f"-L{self.torch}/lib", "-lc10"]
        source = write(self.lab.folder / name, SOURCE + code)
        call(compiler, "-shared", f"-I{self.torch}/include/python3.12", source, "-o", self.module, *linker, *flags)
        with (self.site / "ops-1.0.dist-info/RECORD").open("a") as record:
            record.write("ops/_C.so,,\n")

    def install_needing(self, name, version):
        """Linked on a system that had this library, in this version."""
        folder = self.lab.folder / "elsewhere"
        versions, source = write(folder / "map", f"{version} {{ newest; }};"), write(folder / "a.c", "void newest() {}")
        linker = f"-Wl,--version-script={versions},-soname,{name}"
        call(TOOLS / "gcc", "-shared", "-fPIC", linker, source, "-o", folder / "a.so")
        self.install('extern "C" void newest(); void use() { newest(); }', "-fPIC", folder / "a.so")

    def exports(self, folder):
        self.bashrc.write_text(f"{self.bashrc.read_text()}export LD_LIBRARY_PATH={folder}\n")

    def findings(self):
        ran = self.lab.command("doctor", "verify", "--json", "-e", f"env_python={self.python}").succeeded()
        found = json.loads(ran.out)["hosts"]["one"]["findings"]
        return {finding["rule"]: finding for finding in found if finding["rule"] != "cpu-only-torch"}

    def diagnosis(self):
        log = write(self.lab.folder / "job.log", self.lab.ssh(self.host, f"{self.python} -c 'import ops' 2>&1 || true"))
        return self.lab.command("diagnose", log, "-e", f"env_python={self.python}").succeeded().out

    def follow(self, fix):
        if place := re.search(r"at (\S+):(\d+)\.", fix):
            call("sed", "-i", f"{place[2]}d", place[1])
        elif command := re.search(r"`([^`]+)` on the host", fix):
            self.lab.ssh(self.host, command[1])
        else:
            self.followed = self.lab.command(*shlex.split(re.search(r"`provision (run [^`]+)`", fix)[1])).succeeded()

    def is_named_and_mended(self, rule, *words):
        found = self.findings()
        assert list(found) == [rule] and [word for word in words if word not in found[rule]["message"]] == []
        self.follow(found[rule]["fix"])
        assert self.findings() == {}
        self.lab.ssh(self.host, f"bash -lic '{self.python} -c \"import ops\"'")


@pytest.fixture
def patient(lab):
    return Patient(lab)


def test_an_extension_for_another_torch(patient):
    patient.install("namespace c10 { void gone(); } void use() { c10::gone(); }", "-fPIC")
    write(patient.lab.folder / "index/ops/ops-2.0.tar.gz", "compiling it again is no upgrade, so this is never read")
    said = patient.diagnosis()
    assert f"Run: provision run environment -e no_binary=ops -l one -e env_python={patient.python}" in said
    patient.is_named_and_mended("built-for-another-torch", "ops was compiled for another torch", "c10::gone")
    assert "1.0 (not built by provision)" in patient.followed.out


@pytest.mark.long
def test_an_extension_for_another_cuda_that_came_from_git(patient):
    library = real_toolkit("12.4") / "lib"
    shutil.copy(library / "libcudart.so", patient.lab.folder)
    patient.install("", "-fPIC", f"-L{patient.lab.folder}", "-lcudart")
    origin = {"url": f"file://{patient.lab.folder}/git", "vcs_info": {"vcs": "git", "commit_id": "0" * 40}}
    write(patient.site / "ops-1.0.dist-info/direct_url.json", json.dumps(origin))
    commit(patient.lab.folder / "git", PROJECT)
    shutil.rmtree(patient.lab.folder / "index/ops")
    said = patient.diagnosis()
    assert "ops @ git+file:" in said and "no_binary=ops" not in said
    patient.is_named_and_mended("built-for-another-cuda", "libcudart.so.12")


@pytest.mark.long
def test_an_extension_from_a_newer_system_that_came_from_a_folder(patient):
    patient.install_needing("libm.so.6", "GLIBC_2.99")
    origin = {"url": f"file://{patient.lab.folder}/ops-1.0", "dir_info": {}}
    write(patient.site / "ops-1.0.dist-info/direct_url.json", json.dumps(origin))
    shutil.rmtree(patient.lab.folder / "index/ops")
    patient.is_named_and_mended("glibc-too-old", "glibc 2.99")


@pytest.mark.long
def test_an_extension_from_a_newer_compiler(patient):
    patient.install_needing("libstdc++.so.6", "GLIBCXX_3.4.99")
    patient.is_named_and_mended("libstdcxx-too-old", "GLIBCXX_3.4.99")


@pytest.mark.long
def test_an_extension_for_a_torch_with_cuda_beside_one_without(patient):
    patient.install_needing("libc10_cuda.so", "ANY")
    patient.is_named_and_mended("built-for-torch-with-cuda", "libc10_cuda.so")


@pytest.mark.long
def test_an_extension_for_another_python(patient):
    patient.install('extern "C" void _PyGen_Send(); void use() { _PyGen_Send(); }', "-fPIC")
    patient.is_named_and_mended("built-for-another-python", "_PyGen_Send")


def test_a_labs_own_package_is_not_replaced_by_its_namesake_on_the_index(patient):
    patient.install("namespace c10 { void gone(); } void use() { c10::gone(); }", "-fPIC", from_index=False)
    fix = patient.findings()["built-for-another-torch"]["fix"]
    assert "ops @ URL" in fix and "no_binary=ops" not in fix
    by_name = ("run", "environment", "-e", "no_binary=ops", "-e", f"env_python={patient.python}")
    patient.lab.command(*by_name).failed("would put the index's ops in its place")
    assert not (patient.site / "ops-1.0.dist-info/provision.json").exists()


@pytest.mark.long
def test_an_editable_install_is_compiled_in_its_checkout(patient):
    checkout = patient.lab.folder / "ops-1.0"
    call("chmod", "-R", "a+rwX", checkout)
    patient.lab.ssh(patient.host, f"{patient.python} -m pip install --no-build-isolation --no-deps -e {checkout}")
    source = write(patient.lab.folder / "b.cpp", "namespace c10 { void gone(); } void use() { c10::gone(); }")
    call(TOOLS / "g++", "-shared", "-fPIC", source, "-o", next(checkout.glob("ops/_C*.so")))
    patient.is_named_and_mended("built-for-another-torch", "c10::gone")
    assert not (patient.site / "ops").exists()


def test_a_module_that_is_gone_or_for_another_python(patient):
    patient.install("", "-fPIC")
    files = {"ops/__init__.py": PROJECT["ops/__init__.py"], "ops/_C.so": patient.module.read_bytes()}
    make_wheel(patient.lab.folder / "index", "ops", "1.0", files)
    patient.module.rename(patient.site / "ops/_C.cpython-39-x86_64-linux-gnu.so")
    record = patient.site / "ops-1.0.dist-info/RECORD"
    whole = record.read_text()
    record.write_text(whole.replace("_C.so", "_C.cpython-39-x86_64-linux-gnu.so"))
    assert "for another Python than 3.12" in patient.findings()["built-for-another-python"]["message"]
    record.write_text(whole)
    patient.is_named_and_mended("files-lost", "ops/_C.so")


@pytest.mark.long
def test_a_real_module_for_numpy_1_beside_numpy_2(patient):
    install = (
        f"{sys.executable} -m pip --python {patient.python} install --only-binary :all: --ignore-installed".split()
    )
    call(*install, "--no-deps", "bottleneck==1.3.8", "numpy==2.2.6")
    assert "numpy<2" in patient.findings()["numpy-too-new"]["fix"]
    call(*install[:-1], "numpy<2")
    assert patient.findings() == {}


def test_a_library_that_the_login_shadows(patient):
    old = patient.lab.folder / "old"
    call(TOOLS / "gcc", "-shared", "-Wl,-soname,libhelper.so", write(old / "a.c", ""), "-o", old / "libhelper.so")
    source = write(patient.site / "ops.libs/a.c", "void help() {}")
    call(TOOLS / "gcc", "-shared", "-fPIC", source, "-o", source.with_name("libhelper.so"))
    linking = [f"-L{source.parent}", "-lhelper", f"-Wl,--enable-new-dtags,-rpath,{source.parent}"]
    patient.install('extern "C" void help(); void use() { help(); }', "-fPIC", *linking)
    patient.exports(old)
    patient.is_named_and_mended("shadowed-library", "ops fails with the libhelper.so", str(old))


def test_the_toolkits_stub_in_place_of_the_driver(patient):
    patient.install("", "-fPIC")
    stubs = patient.lab.folder / "stubs"
    stubs.mkdir()
    shutil.copy(driver_stubs() / "libcuda.so", stubs / "libcuda.so.1")
    patient.exports(stubs)
    patient.is_named_and_mended("shadowed-library", "libcuda.so.1", "stub")


def test_an_extension_with_no_code_for_the_gpu(patient):
    flags = ["-ccbin", real_gxx(12), "-Xcompiler", "-fPIC", "-gencode=arch=compute_80,code=sm_80"]
    patient.install("__global__ void kernel() {}", *flags, compiler=real_toolkit("12.4") / "bin/nvcc", name="a.cu")
    give_gpus(patient.host, "580.65.06, NVIDIA L4, 8.9")
    assert patient.findings() == {}
    give_gpus(patient.host, "580.65.06, NVIDIA H100, 9.0")
    assert "code for 8.0, and none for this host's 9.0" in patient.findings()["no-code-for-gpu"]["message"]


def test_a_package_without_torch_that_has_no_code_for_the_gpu(patient):
    source, library = write(patient.lab.folder / "a.cu", "__global__ void kernel() {}"), patient.lab.folder / "a.so"
    flags = ["-ccbin", real_gxx(12), "-shared", "-Xcompiler", "-fPIC", "-gencode=arch=compute_80,code=sm_80"]
    call(real_toolkit("12.4") / "bin/nvcc", *flags, source, "-o", library)
    wheel = make_wheel(patient.lab.folder / "wheels", "arrays", "1.0", {"arrays/libarrays.so": library.read_bytes()})
    call(patient.python, "-m", "pip", "install", "--no-index", wheel)
    give_gpus(patient.host, "580.65.06, NVIDIA H100, 9.0")
    found = patient.findings()["no-code-for-gpu"]
    assert "arrays has code for 8.0" in found["message"] and "no_binary" not in found["fix"]


@pytest.mark.long
def test_a_package_without_torch_is_compiled_again_without_one(patient):
    project = {"setup.py": "from setuptools import *; setup(name='plain', version='1.0')", "plain.py": ""}
    make_sdist(patient.lab.folder / "index", "plain", project)
    for name in ("setuptools", "wheel", "packaging"):  # for pip's isolated build
        call(sys.executable, "-m", "pip", "download", "--no-deps", name, "-d", patient.lab.folder / "index" / name)
    patient.install("", "-fPIC")
    source = write(patient.lab.folder / "b.c", "void _PyGen_Send(); void use() { _PyGen_Send(); }")
    call(TOOLS / "gcc", "-shared", "-fPIC", source, "-o", module := source.with_suffix(".so"))
    wheel = make_wheel(patient.lab.folder / "index", "plain", "1.0", {"plain.so": module.read_bytes()})
    call(patient.python, "-m", "pip", "install", "--no-index", "--find-links", wheel.parent, "plain")
    assert "provision run" not in patient.findings()["built-for-another-python"]["fix"]
    patient.is_named_and_mended("built-for-another-python", "plain does not load")


@pytest.mark.long
def test_real_cupy_finds_its_own_libraries_unless_one_is_gone(patient):
    call(sys.executable, "-m", "pip", "--python", patient.python, "install", "cupy-cuda12x[ctk]==14.3.0")
    assert patient.findings() == {}
    shutil.rmtree(patient.site / "nvidia/cufft")
    assert "libcufft.so.11" in patient.findings()["built-for-another-cuda"]["message"]


def test_parts_that_a_package_does_without_are_no_fault_and_a_crash_is(patient):
    patient.install("", "-fPIC")
    for name, code in (("_optional.so", "void absent();"), ("_for_torch1.so", "namespace c10 { void absent(); }")):
        source = write(patient.lab.folder / "b.cpp", f"{code} namespace c10 {{ void use() {{ absent(); }} }}")
        call(TOOLS / "g++", "-shared", "-fPIC", source, "-o", patient.site / "ops" / name)
    shutil.copy(patient.site / "ops/_for_torch1.so", patient.site / "ops/_for_torch2.so")
    with (patient.site / "ops-1.0.dist-info/RECORD").open("a") as record:
        record.write("ops/_optional.so,,\nops/_for_torch1.so,,\nops/_for_torch2.so,,\n")
    assert patient.findings() == {}
    patient.install("__attribute__((constructor)) static void start() { abort(); }", "-fPIC")
    assert "ops does not load: it dies of SIGABRT" in patient.findings()["does-not-load"]["message"]


def test_a_conflict_among_the_listed_packages(patient):
    make_wheel(patient.lab.folder / "index", "picky", "1", requires=["tool==2"])
    for version in ("1", "2"):
        make_wheel(patient.lab.folder / "index", "tool", version)
    doctor = ("doctor", "environment", "-e", f"env_python={patient.python}", "-e")
    assert "tool==2" in patient.lab.command(*doctor, "pip_packages=picky==1,tool==1").failed().out
    patient.lab.command(*doctor, "pip_packages=picky==1,tool==2").succeeded()
    assert not (patient.site / "picky").exists()

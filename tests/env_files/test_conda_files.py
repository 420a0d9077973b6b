import subprocess
import sys

import pytest

from provisioner.env_files.model import Pin
from provisioner.stack.wanted import Listed


def listing(*lines):
    return "dependencies:\n" + "".join(f"  - {line}\n" for line in lines)


def test_an_export_with_a_nested_pip_list(saved_any_way):
    folder = saved_any_way
    folder.write("setup.py", "raise SystemExit('never run')")
    folder.write("requirements.txt", "# für später\ntqdm\n")
    file = folder.read(
        "environment.yml",
        """
        name: 3.10
        channels: [pytorch, nodefaults, defaults]
        dependencies:
          - _libgcc_mutex=0.1=main
          - python=3.9.12=h12debd9_0
          - pytorch=1.12.1=py3.9_cuda11.3_cudnn8.3.2_0
          - cudatoolkit=11.3.1=h2bc3f7f_2
          - conda-forge::scipy >=1.4  # solvers
          - pywin32  # [win]
          - nccl  # [not osx and not win]
          - rich  # [optional]
          - sel(linux): gxx
          - sel(osx): clang
          - pip:
              - -r file:requirements.txt
              - -e .[dev]
              - einops==0.6.0
        variables:
          PROMPT: "{{ x }}"
          LEVEL: 3.10
          FAST: off
        prefix: /home/someone/envs/lab
        """,
    )
    assert (file.name, file.torch_source, file.warnings) == ("3.10", "conda", ())
    assert file.python == Pin("==3.9.12", "environment.yml:5")
    assert (file.torch, file.cuda) == (Pin("==1.12.1", "environment.yml:6"), Pin("11.3", "environment.yml:6"))
    assert file.wanted.channels == ("pytorch", "defaults")
    assert [each.text for each in file.wanted.conda] == [
        *("_libgcc_mutex=0.1=main", "python=3.9.12=h12debd9_0", "pytorch=1.12.1=py3.9_cuda11.3_cudnn8.3.2_0"),
        *("cudatoolkit=11.3.1=h2bc3f7f_2", "conda-forge::scipy >=1.4", "nccl", "rich", "gxx"),
    ]
    assert file.wanted.python == (
        Listed("tqdm", "requirements.txt:2"),
        Listed("[dev]", "environment.yml:16", editable=True, local_path=str(folder.path)),
        Listed("einops==0.6.0", "environment.yml:17"),
    )
    assert file.wanted.variables == (("PROMPT", "{{ x }}"), ("LEVEL", "3.10"), ("FAST", "off"))


@pytest.mark.parametrize(
    ("spec", "pin"),
    [
        ("python=3.10", "==3.10.*"),
        ("python=3.10.13", "==3.10.13"),
        ("python>=3.9,<3.12", ">=3.9,<3.12"),
        ("python 3.11.* *_cpython", "==3.11.*"),
        ("conda-forge::python==3.10.4", "==3.10.4"),
        ("https://conda.example/linux-64/python-3.9.1-h1_0.conda", "==3.9.1"),
        ("python", None),
    ],
)
def test_python_pins(folder, spec, pin):
    python = folder.read("env.yaml", listing(spec)).python
    assert (python and python.value) == pin


@pytest.mark.parametrize(
    ("lines", "torch", "cuda", "source"),
    [
        (["pytorch::pytorch=2.1", "pytorch-cuda=12.1", "cudatoolkit=11.8"], "==2.1.*", "12.1", "conda"),
        (["pytorch", "cudatoolkit=11.3.1"], "", "11.3", "conda"),
        (["pytorch <2.5", "cuda-version>=12"], "<2.5", None, "conda"),
        (["pytorch-gpu=2.4", "cuda-version=12.0"], "==2.4.*", "12.0", "conda"),
        (["pytorch=2.4.1=cuda120*", "cuda-version=12.6"], "==2.4.1", "12.0", "conda"),
        (["pytorch=*=cuda12*"], "", None, "conda"),
        (["pytorch=*=cpu*"], "", "cpu", "conda"),
        (["pytorch-cpu"], "", "cpu", "conda"),
        (["pytorch", "cpuonly"], "", "cpu", "conda"),
        (["pytorch", "pytorch-mutex=1.0=cpu", "cudatoolkit=11.3"], "", "cpu", "conda"),
        (["torchvision=0.13"], "==1.12.*", None, "conda"),
        (["pytorch>=2", "pip: [torch==2.1.0]"], "==2.1.0", None, "conda"),
        (["cudatoolkit=11.3", "pip: [torch==2.0.1+cu118]"], "==2.0.1", "11.8", "pip"),
        (["cudatoolkit=11.3", "pip: [torch==2.0.1]"], "==2.0.1", None, "pip"),
        (["cudatoolkit=11.3", "pytorch-lightning"], None, None, None),
    ],
)
def test_torch_pins(folder, lines, torch, cuda, source):
    file = folder.read("env.yml", listing(*lines))
    assert (file.torch and file.torch.value, file.cuda and file.cuda.value, file.torch_source) == (torch, cuda, source)
    assert file.warnings == ()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (listing("numpy", "vc=14.2=h21ff451_1", "ucrt"), 3, "--from-history"),
        (listing("libcxx=14.0.6=h9765a3e_0", "appnope"), 2, "--from-history"),
        (listing("python=3.9|3.11"), 2, "one range"),
        (listing("pytorch=2.0.1=py3.9_cpu_0", "pytorch-cuda=11.8"), 3, "taken for the CPU"),
        (listing("pip:", "timm"), 2, "pip list is empty"),
        (listing("numpy") + "channel: [x]\n", 3, "Did you mean 'channels'?"),
        (listing("numpy") + "pip: [timm]\n", 3, "'pip' is ignored"),
        (listing("numpy") + "name: /home/someone/env\n", 3, "name is ignored"),
    ],
)
def test_one_warning_names_the_line(folder, text, line, words):
    (warning,) = folder.read("env.yml", text).warnings
    assert warning.startswith(f"env.yml:{line}: ") and words in warning


def test_base_is_no_name(folder):
    file = folder.read("env.yml", "name: base\n" + listing("numpy"))
    assert (file.name, file.wanted.channels) == (None, ())


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (listing("numpy pandas"), 2, "not a conda package"),
        (listing("numpy") + "    - scipy\n", 2, "not a conda package"),
        (listing("git+https://git.example/x"), 2, "under `- pip:`"),
        (listing("numpy: 1.2"), 2, "a mapping"),
        (listing("numpy  # [py38]"), 2, "selector 'py38'"),
        (listing("pytorch=2.1.0+cu118"), 2, "one of pip's"),
        (listing("pytorch=1.12.1", "pip: [torch==1.13.1]"), 3, "torch==1.13.1, and env.yml:2 for torch==1.12.1"),
        (listing("pip: timm"), 2, "must be a list"),
        ("name: x\ndependancies: [numpy]\n", 1, "no `dependencies:`"),
        ("version: 1\nmetadata: {}\npackage: []\n", 1, "conda-lock render"),
        ("dependencies:\n\t- numpy\n", 2, "tab"),
    ],
)
def test_refusals(folder, text, line, words):
    refusal = folder.refusal("env.yml", text)
    assert refusal.startswith(f"env.yml:{line}: ") and words in refusal


@pytest.mark.parametrize("header", ["", "# $ conda create --name <env> --file <this file>\n"])
def test_a_text_export_is_condas(saved_any_way, header):
    file = saved_any_way.read("requirements.txt", f"{header}python=3.8.5=h7579374_1\ntorch=1.9.0+cu111=pypi_0\n")
    assert [each.text for each in file.wanted.conda] == ["python=3.8.5=h7579374_1"]
    assert [each.text for each in file.wanted.python] == ["torch==1.9.0"]
    assert (file.python.value, file.cuda.value) == ("==3.8.5", "11.1")


def test_an_explicit_list_is_refused(folder):
    refusal = folder.refusal("spec.txt", "# platform: linux-64\n@EXPLICIT\nhttps://conda.example/a-1-0.conda\n")
    assert refusal.startswith("spec.txt:2: ") and "conda env export" in refusal


def test_plain_specs_need_no_rattler(folder):
    path = folder.write("env.yml", listing("python=3.10", "zlib=1.2.13=h5eee18b_0", "pip"))
    code = "import pathlib, sys, provisioner.env_files as e; e.read_env_file(pathlib.Path(sys.argv[1]))"
    assert (
        subprocess.check_output([sys.executable, "-c", f"{code}; print('rattler' in sys.modules)", path]) == b"False\n"
    )

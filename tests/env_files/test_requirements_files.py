import pytest

from provisioner.env_files import read_env_file
from provisioner.env_files.model import Pin
from provisioner.errors import InputError
from provisioner.stack.wanted import Indexes, Listed

WHL = "https://mirror.example/whl"
A, B = "sha256:" + "a" * 64, "sha256:" + "b" * 64


def texts(file):
    return [each.text for each in file.wanted.python]


def test_a_file_with_every_kind_of_line(saved_any_way):
    folder = saved_any_way
    folder.write("lists/base.txt", "-c pins.txt\n./ops\n")
    folder.write("lists/pins.txt", "numpy<2\n")
    folder.write("ops/pyproject.toml")
    folder.write("tool-1.0-py3-none-any.whl")
    file = folder.read(
        "requirements.in",
        f"""
        -i {WHL}/cu121/
        --extra-index-url=https://more.example/simple  # ours
        -f /srv/wheels --pre --prefer-binary
        --trusted-host more.example --no-binary a,b --only-binary :all:
        torch == 2.5.1+cu121 \\
            --hash={A} \\
            --hash={B}
            # via lab
        colorama ; sys_platform == "win32"
        -r lists/base.txt
        -e git+https://git.example/clip.git@main#egg=clip
        tool-1.0-py3-none-any.whl ; python_version > "3.8"
        """,
    )
    assert (file.torch, file.cuda) == (Pin("==2.5.1", "requirements.in:5"), Pin("12.1", "requirements.in:5"))
    assert (file.torch_source, file.torch_index_url, file.warnings) == ("pip", f"{WHL}/cu121", ())
    assert file.wanted.python == (
        Listed("torch == 2.5.1", "requirements.in:5", (A, B)),
        Listed('colorama ; sys_platform == "win32"', "requirements.in:9"),
        Listed("", "lists/base.txt:2", local_path=str(folder.path / "ops")),
        Listed("git+https://git.example/clip.git@main#egg=clip", "requirements.in:11", editable=True),
        Listed('; python_version > "3.8"', "requirements.in:12", (), False, f"{folder.path}/tool-1.0-py3-none-any.whl"),
    )
    assert file.wanted.constraints == (Listed("numpy<2", "lists/pins.txt:1"),)
    assert file.wanted.indexes == Indexes(
        extra_index_urls=("https://more.example/simple",),
        find_links=("/srv/wheels",),
        trusted_hosts=("more.example",),
        pre=True,
        no_binary=("a", "b"),
        only_binary=(":all:",),
    )


def test_a_freeze_made_under_conda(saved_any_way):
    file = saved_any_way.read(
        "requirements.txt",
        """
        certifi @ file:///croot/certifi_1690232220950/work/certifi
        six @ file:///tmp/build/80754af9/six_1644875935023/work
        idna @ file:///C:/b/abs_12/idna
        Jinja2 @ file:///home/conda/feedstock_root/build_artifacts/jinja2_1715127149914/work
        mkl_fft @ file:///opt/conda/conda-bld/mkl_fft/work
        pkg_resources==0.0.0
        nvidia-cuda-runtime-cu12==12.1.105
        torch==2.3.0
        """,
    )
    assert texts(file) == ["certifi", "six", "idna", "Jinja2", "nvidia-cuda-runtime-cu12==12.1.105", "torch==2.3.0"]
    assert file.cuda == Pin("12.1", "requirements.txt:7")
    by_name, left_out = file.warnings
    assert "4 packages" in by_name and "requirements.txt:1, 2, 3, 4" in by_name
    assert "mkl-fft, pkg-resources (requirements.txt:5, 6)" in left_out


@pytest.mark.parametrize(
    ("text", "torch", "cuda"),
    [
        ("Torch>=2,<2.4", ">=2,<2.4", None),
        (f"torch\n--extra-index-url {WHL}/cu118", "", "11.8"),
        (f"torch==1.10.0\n-f {WHL}/cu113/torch_stable.html", "==1.10.0", "11.3"),
        (f"torch==1.4.0+cu92\n-f {WHL}/torch_stable.html", "==1.4.0", "9.2"),
        ("torch==2.1.0+cpu", "==2.1.0", "cpu"),
        ("torchvision", "", None),
        ("torch\ntorchvision==0.16.2+cu118", "==2.1.2", "11.8"),
        ("torchaudio==2.4.1", "==2.4.1", None),
        ("torchaudio==2.0.2", "==2.0.1", None),
        (f"torch @ {WHL}/cu121/torch-2.1.2%2Bcu121-cp311-cp311-linux_x86_64.whl", "==2.1.2", "12.1"),
        ("torch==2.2.0; sys_platform=='darwin'\ntorch==2.4.0+cu124; sys_platform=='linux'", "==2.4.0", "12.4"),
        ("torch==2.0.1; python_version<'3.12'\ntorch==2.4.0; python_version>='3.12'", "", None),
        ("torch; sys_platform=='win32'", None, None),
        ("torch==2.0.1\nnvidia-cuda-runtime-cu11==11.7.99\nnvidia-cuda-runtime-cu12==12.3.1", "==2.0.1", None),
        ("torch\n-c pins.txt", "==2.2.1", "11.8"),
        ("numpy\n-c pins.txt", None, None),
    ],
)
def test_torch_pins(folder, text, torch, cuda):
    folder.write("pins.txt", "torch==2.2.1+cu118")
    file = folder.read("r.txt", text)
    assert (file.torch and file.torch.value, file.cuda and file.cuda.value) == (torch, cuda)
    assert (file.wanted.indexes, file.warnings) == (Indexes(), ())
    assert not any("+" in each.text for each in file.wanted.python + file.wanted.constraints)


def test_a_nightly_stays_as_written(folder):
    file = folder.read("r.txt", f"-i {WHL}/nightly/cu124\ntorch==2.6.0.dev20241112+cu124\n")
    assert (file.torch.value, file.torch_index_url, texts(file)) == ("", None, ["torch==2.6.0.dev20241112+cu124"])
    assert file.wanted.indexes == Indexes(extra_index_urls=(f"{WHL}/nightly/cu124",))
    assert len(file.warnings) == 2


def test_the_label_wins_over_an_index(folder):
    file = folder.read("r.txt", f"--extra-index-url {WHL}/cu118\ntorch==2.1.0+cu121\n")
    assert (file.cuda.value, file.torch_index_url) == ("12.1", None)
    assert file.warnings[0].startswith("r.txt:1: this line is for CUDA 11.8")


@pytest.mark.parametrize(
    ("url", "package"), [(f"{WHL}/cu118", "xformers==0.0.22+cu118"), ("https://flashinfer.example/whl/cu118", "x")]
)
def test_an_index_stays_for_other_packages(folder, url, package):
    file = folder.read("r.txt", f"--extra-index-url {url}\ntorch\n{package}\n")
    assert (file.wanted.indexes.extra_index_urls, texts(file)) == ((url,), ["torch", package])


@pytest.mark.parametrize(
    ("line", "words"),
    [("pywin32==306", "for Windows"), ("-e /home/a/x", "on each host"), ("dgl==2.4.0+cu121", "--find-links")],
)
def test_what_may_not_install_is_kept_with_a_warning(folder, line, words):
    file = folder.read("r.txt", line)
    assert len(texts(file)) == 1
    assert file.warnings[0].startswith("r.txt:1: ") and words in file.warnings[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("numpy=1.24", "=="),
        ("pip install numpy", "without the command"),
        ("pytorch==2.1", "its name is torch"),
        ("python==3.8", "python_version"),
        ("git+git://github.com/a/b", "git+https://"),
        ("-e git+git@git.example:a/b#egg=b", "git+ssh://"),
        ("apex --global-option=--cuda_ext", "package_options"),
        (f"torch --index-url {WHL}/cu118", "line of its own"),
        ("--extra-index-url https://more.example dali", "belong to no option"),
        ("--no-deps", "--no-deps is not supported"),
        ("--extra-index-url", "expected one argument"),
        (f"--hash={A}", "follows no requirement"),
        ("-f ./wheels", "hosts can't see"),
        ("-e ./absent", "does not exist"),
        ("./empty", "git submodule update"),
        ("-r absent.txt", "can't read absent.txt"),
        ("-r r.txt", "includes itself"),
        ("-r https://files.example/r.txt", "Download it"),
        ("torch==2.4.0+rocm6.1", "NVIDIA"),
        (f"-i {WHL}/xpu", "NVIDIA"),
        ("torch==2.1.0a0+32f93b1", "own build"),
        (f"{WHL}/torch-2.0.0-cp311-cp311-win_amd64.whl", "for Windows"),
        ("torch==2.2.0", "torch==2.2.0, and r.txt:1 for torch<2.2"),
        ("x @ https://${NOT_SET_ANYWHERE}@files.example/x.zip", "NOT_SET_ANYWHERE is not set"),
        ("dependencies:", "conda's YAML"),
        ("Package    Version", "pip freeze"),
    ],
)
def test_refusals(folder, line, words):
    (folder.path / "empty").mkdir()
    refusal = folder.refusal("r.txt", f"torch<2.2\n{line}\n")
    assert refusal.startswith("r.txt:2: ") and words in refusal


def test_all_faults_come_at_once(folder):
    folder.write("more.txt", "b=2\n")
    refusal = folder.refusal("r.txt", "a=1\n-r more.txt\ntorch==2.1.0+cu118\ntorch==2.1.0+cu121\n")
    assert all(where in refusal for where in ("r.txt:1: ", "more.txt:1: ", "r.txt:4: ", "r.txt:3 for CUDA 11.8"))


def test_variables_are_filled_in_and_never_shown(folder, monkeypatch):
    monkeypatch.setenv("LAB_TOKEN", "hunter2")
    url = "git+https://${LAB_TOKEN}@git.example/x"
    assert texts(folder.read("r.txt", url)) == ["git+https://hunter2@git.example/x"]
    folder.write("hunter2/more.txt", "a=1")
    lines = ["a ${LAB_TOKEN}", "-r ${LAB_TOKEN}/more.txt", "--pre=${LAB_TOKEN}", "-i https://me:hunter2@i.example x"]
    refusal = folder.refusal("r.txt", "\n".join(lines))
    assert "${LAB_TOKEN}/more.txt:1: " in refusal and "r.txt:4: " in refusal and "hunter2" not in refusal


def test_another_encoding_is_refused_by_line(folder):
    (folder.path / "r.txt").write_bytes("numpy\n# für\n".encode("latin-1"))
    with pytest.raises(InputError, match=r"r\.txt:2: this is not UTF-8"):
        read_env_file(folder.path / "r.txt")


@pytest.mark.parametrize(
    ("name", "fix"),
    [("Pipfile", "pipenv requirements"), ("setup.py", "-e ."), ("poetry.lock", "poetry export"), ("uv.lock", "beside")],
)
def test_other_tools_files_say_how_to_export(folder, name, fix):
    assert fix in folder.refusal(name, "numpy\n")


def test_the_empty_file_of_a_failed_export_is_refused(saved_any_way):
    assert "r.txt is empty" in saved_any_way.refusal("r.txt", "")

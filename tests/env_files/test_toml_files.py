import pytest

from provisioner.env_files.model import Pin
from provisioner.stack.wanted import Indexes, Listed

INDEX = "https://mirror.example/whl/cu124"
DIGEST = "a" * 64
PROJECT = '[project]\nname = "lab"\nversion = "1"\nrequires-python = ">=3.10"\ndependencies = [{}]\n'


def locked(name, version, registry="https://pypi.org/simple"):
    wheel = f"https://files.example/{name}-{version.replace('+', '%2B')}-py3-none-any.whl"
    return (
        f'[[package]]\nname = "{name}"\nversion = "{version}"\nsource = {{ registry = "{registry}" }}\n'
        f'wheels = [{{ url = "{wheel}", hash = "sha256:{DIGEST}" }}]\n'
    )


UV_LOCK = f"""version = 1
requires-python = ">=3.10"
{locked("pytest", "8.0.0")}{locked("sympy", "1.13.1")}{locked("torch", "2.5.1+cu124", INDEX)}\
dependencies = [{{ name = "sympy", marker = "python_full_version < '3.13'" }}]
[[package]]
name = "lab"
version = "1"
source = {{ editable = "." }}
dependencies = [{{ name = "torch" }}]
[package.dev-dependencies]
dev = [{{ name = "pytest" }}]
[package.metadata]
requires-dist = [{{ name = "torch", specifier = ">=2" }}]
"""


def test_dependencies_that_setuptools_takes_from_a_file(saved_any_way):
    saved_any_way.write("base.txt", "numpy>=1.24\n")
    dynamic = '[project]\ndynamic = ["dependencies"]\n[tool.setuptools.dynamic]\ndependencies = {file = ["base.txt"]}\n'
    assert saved_any_way.read("pyproject.toml", dynamic).wanted.python == (Listed("numpy>=1.24", "base.txt:1"),)


def test_a_project_with_uv_sources(saved_any_way):
    folder = saved_any_way
    folder.write("ops/setup.py")
    file = folder.read(
        "pyproject.toml",
        f"""
        [project]
        name = "lab"
        requires-python = ">=3.10, <3.13"
        dependencies = [
            "torch>=2.4",
            "clip[extra]",
            "Lab_Ops",
        ]
        [tool.uv]
        constraint-dependencies = ["numpy<2"]
        [tool.uv.sources]
        torch = [
            {{ index = "cpu", marker = "sys_platform != 'linux'" }},
            {{ index = "gpu", marker = "sys_platform == 'linux'" }},
        ]
        clip = {{ git = "https://git.example/clip", tag = "v1", subdirectory = "py" }}
        lab-ops = {{ path = "ops", editable = true }}
        [[tool.uv.index]]
        name = "gpu"
        url = "{INDEX}"
        explicit = true
        [[tool.uv.index]]
        url = "https://more.example/simple"
        """,
    )
    assert (file.name, file.python) == (None, Pin(">=3.10,<3.13", "pyproject.toml:3"))
    assert (file.torch, file.cuda.value, file.torch_index_url) == (Pin(">=2.4", "pyproject.toml:5"), "12.4", INDEX)
    assert file.wanted.python[1:] == (
        Listed("clip[extra] @ git+https://git.example/clip@v1#subdirectory=py", "pyproject.toml:6"),
        Listed("", "pyproject.toml:7", editable=True, local_path=str(folder.path / "ops")),
    )
    assert file.wanted.constraints == (Listed("numpy<2", "pyproject.toml:10"),)
    assert file.wanted.indexes == Indexes(extra_index_urls=("https://more.example/simple",))


def test_a_uv_lock_gives_the_versions_and_nothing_is_written(folder):
    folder.write("uv.lock", UV_LOCK)
    folder.write("setup.py", "open('ran', 'w')")
    file = folder.read("pyproject.toml", PROJECT.format('"torch>=2"') + '[dependency-groups]\ndev = ["pytest"]\n')
    assert file.wanted.python == (
        Listed("sympy==1.13.1 ; python_full_version < '3.13'", "uv.lock:9", (f"sha256:{DIGEST}",)),
        Listed("torch==2.5.1", "uv.lock:14", (f"sha256:{DIGEST}",)),
    )
    assert (file.torch.value, file.cuda.value, file.torch_index_url) == ("==2.5.1", "12.4", INDEX)
    assert file.wanted.indexes == Indexes()
    assert {path.name for path in folder.path.iterdir()} == {"uv.lock", "setup.py", "pyproject.toml"}


@pytest.mark.parametrize("dependencies", ['"torch>=2", "timm"', '"torch>=2.6"', ""])
def test_a_stale_uv_lock_is_refused(folder, dependencies):
    folder.write("uv.lock", UV_LOCK)
    assert "Run `uv lock`" in folder.refusal("pyproject.toml", PROJECT.format(dependencies))


def test_a_pylock(saved_any_way):
    file = saved_any_way.read(
        "pylock.gpu.toml",
        f"""
        lock-version = "1.0"
        requires-python = "==3.12.*"
        default-groups = ["main"]
        [[packages]]
        name = "torch"
        version = "2.5.1+cu124"
        index = "{INDEX}"
        wheels = [{{ url = "https://files.example/torch.whl", hashes = {{ sha256 = "{DIGEST}" }} }}]
        [[packages]]
        name = "clip"
        marker = "'main' in dependency_groups"
        vcs = {{ type = "git", url = "https://git.example/clip", commit-id = "abc123" }}
        [[packages]]
        name = "pytest"
        version = "8.0.0"
        marker = "'dev' in dependency_groups or 'test' in extras"
        """,
    )
    assert (file.python, file.cuda) == (Pin("==3.12.*", "pylock.gpu.toml:2"), Pin("12.4", "pylock.gpu.toml:5"))
    assert file.wanted.python == (
        Listed("torch==2.5.1", "pylock.gpu.toml:5", (f"sha256:{DIGEST}",)),
        Listed("clip @ git+https://git.example/clip@abc123 ; python_version >= '0'", "pylock.gpu.toml:10"),
    )


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("pyproject.toml", '[tool.poetry.dependencies]\npython = "^3.10"\n', 1, "poetry export"),
        ("pyproject.toml", "[tool.ruff]\n", 1, "no [project]"),
        ("pyproject.toml", '[project]\ndynamic = ["dependencies"]\n', 2, "only a build"),
        ("pyproject.toml", '[project]\ndependencies = "torch"\n', 2, "Expected `array`"),
        ("pyproject.toml", "[project]\nname = lab\n", 2, "not valid TOML"),
        ("pyproject.toml", '[project]\nrequires-python = "3.10"\n', 2, "no version specifier"),
        ("pyproject.toml", PROJECT.format('"a=1"'), 5, "not a requirement"),
        ("pyproject.toml", PROJECT.format('"a"') + "[tool.uv.sources]\na = { workspace = true }", 5, "uv lock"),
        ("pyproject.toml", PROJECT.format('"a"') + '[tool.uv]\noverride-dependencies = ["b"]', 7, "uv lock"),
        ("pylock.toml", 'lock-version = "2.0"\n', 1, "2.0 is not supported"),
        ("pylock.toml", 'lock-version = "1.0"\nenvironments = ["os_name == \'nt\'"]\n', 2, "not for Linux"),
    ],
)
def test_refusals(folder, name, text, line, words):
    refusal = folder.refusal(name, text)
    assert refusal.startswith(f"{name}:{line}: ") and words in refusal

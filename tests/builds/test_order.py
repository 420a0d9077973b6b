import os

from support.lab import write
from support.stand_ins import build_tools

from provisioner.builder.on_host.compile_together import in_order, run_ninja


def test_the_heavy_sources_start_in_two_groups_and_the_larger_light_ones_first(tmp_path):
    sizes = {"softmax.cpp": 1, "mlp.cu": 1, "a softmax.cu": 1, "large.cu": 9, "b.cu": 5, "c.cu": 3, "d.cu": 2}
    edges = {}
    for name, size in sizes.items():
        (tmp_path / name).write_text("x" * size)
        edges[f"build {len(edges)}.o: cuda_compile {tmp_path}/{name.replace(' ', '$ ')}", ""] = name
    ordered = [edges[edge] for edge in in_order(list(edges), 4, ["softmax", "mlp"])]
    assert ordered == ["a softmax.cu", "large.cu", "b.cu", "c.cu", "d.cu", "mlp.cu", "softmax.cpp"]


def test_each_line_of_progress_names_a_source(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", str(build_tools() / "bin"), prepend=os.pathsep)
    write(tmp_path / "my kernel.cu", "")
    rule = "rule compile\n  command = cp $in $out\n"
    write(tmp_path / "build.ninja", f"{rule}build {tmp_path}/kernel.o: compile {tmp_path}/my$ kernel.cu\n")
    run_ninja([str(tmp_path)], 2, [], None, str(tmp_path))
    assert capfd.readouterr().out == "[1/1] my kernel.cu\n"
    assert (tmp_path / "kernel.o").exists()

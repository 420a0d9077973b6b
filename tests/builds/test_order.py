from provisioner.build.on_host.compile_together import in_order


def test_the_heavy_sources_start_in_two_groups_and_the_larger_light_ones_first(tmp_path):
    sizes = {"softmax.cpp": 1, "mlp.cu": 1, "a softmax.cu": 1, "large.cu": 9, "b.cu": 5, "c.cu": 3, "d.cu": 2}
    edges = {}
    for name, size in sizes.items():
        (tmp_path / name).write_text("x" * size)
        edges[f"build {len(edges)}.o: cuda_compile {tmp_path}/{name.replace(' ', '$ ')}", ""] = name
    ordered = [edges[edge] for edge in in_order(list(edges), 4, ["softmax", "mlp"])]
    assert ordered == ["a softmax.cu", "large.cu", "b.cu", "c.cu", "mlp.cu", "d.cu", "softmax.cpp"]

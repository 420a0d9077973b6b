"""Which packages are linked to torch, as the real loader tells."""

import pytest
from support.lab import TOOLS, write
from support.programs import call

from provisioner.probes.on_host.libraries import links_to_torch

LEAVES_A_MARK = '#include <stdio.h>\n__attribute__((constructor)) static void start() {{ fopen("{}", "w"); }}\n'


@pytest.fixture
def site(tmp_path):
    """Its name has what the loader splits its lists at."""
    site = tmp_path / "my env: 2"
    source = write(tmp_path / "a.c", LEAVES_A_MARK.format(tmp_path / "ran") + "char data[1 << 16] = {1};")
    compile_it = [TOOLS / "gcc", "-shared", "-fPIC", source, "-Wl,--no-as-needed", f"-L{tmp_path}", "-o"]
    call(*compile_it, tmp_path / "libc10.so")
    write(site / "text.so", "not a library")
    call(*compile_it, site / "plain.so")
    call(*compile_it, site / "linked.so", "-lc10")
    (site / "cut.so").write_bytes((site / "plain.so").read_bytes()[:5000])
    return site


@pytest.mark.parametrize("others", ["", "plain.so", "text.so", "cut.so", "gone.so", "plain.so text.so cut.so gone.so"])
def test_only_a_library_that_needs_torch_counts_whatever_lies_beside_it(site, others):
    record = write(site / "ops-1.dist-info/RECORD", "".join(f"{name},,\n" for name in others.split()))
    assert not links_to_torch(str(record.parent))
    record.write_text(record.read_text() + "linked.so,,\n")
    assert links_to_torch(str(record.parent))
    assert not site.with_name("ran").exists()

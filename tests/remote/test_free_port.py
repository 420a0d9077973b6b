from provisioner.rehearsal.sshd import free_port


def test_no_two_hosts_are_given_one_port():
    assert len({free_port() for _ in range(500)}) == 500

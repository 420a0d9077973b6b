import socket
from contextlib import ExitStack

from provisioner.rehearsal.sshd import free_port


def test_no_two_hosts_are_given_one_port():
    assert len({free_port() for _ in range(500)}) == 500


def test_no_other_socket_is_handed_a_port_that_was_given():
    given = {free_port() for _ in range(500)}
    with ExitStack() as others:
        taken = {others.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(200)}
    assert not given & taken

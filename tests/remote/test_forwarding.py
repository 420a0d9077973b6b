"""What ssh_config asks to be carried to the host."""

import socket
from urllib.parse import urlsplit

import pytest
from support.lab import write

from provisioner.rehearsal.sshd import free_port


@pytest.mark.parametrize("kind", ["a port", "SOCKS"])
def test_a_remote_forward_lets_the_host_reach_the_controllers_side(lab, host, web, kind):
    write(web[0] / "page", "through the tunnel")
    port = free_port()
    destination = urlsplit(web[1]).netloc if kind == "a port" else ""
    lab.config.write_text(f"RemoteForward 127.0.0.1:{port} {destination}\n{host.ssh_config}")
    task = f"get_url: {{url: 'http://127.0.0.1:{port}/page', dest: ~/page}}" if destination else None
    lab.tasks(f"- {task or f'wait_for: {{port: {port}, timeout: 3}}'}").succeeded()
    assert not destination or (host.home / "page").read_text() == "through the tunnel"


@pytest.mark.parametrize("must", ["no", "yes"])
def test_a_remote_forward_that_fails_is_never_silent(lab, host, must):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        forward = f"RemoteForward 127.0.0.1:{taken.getsockname()[1]} 127.0.0.1:{free_port()}"
        lab.config.write_text(f"{forward}\nExitOnForwardFailure {must}\n{host.ssh_config}")
        ran = lab.tasks("- command: 'true'")
    assert ran.status == (3 if must == "yes" else 0) and "RemoteForward" in ran.err and "failed on one" in ran.err


def test_send_env_is_honoured(lab, monkeypatch):
    host = lab.host(options=["AcceptEnv LAB_*"])
    monkeypatch.setenv("LAB_PROJECT", "vision")
    lab.config.write_text(f"SendEnv LAB_*\n{host.ssh_config}")
    assert lab.tasks("- command: printenv LAB_PROJECT").succeeded().task("command")["result"]["stdout"] == "vision"

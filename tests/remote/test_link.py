"""The link that the benchmarks and the chaos tests put between the controller and a host."""

import socket
from types import SimpleNamespace

from bench.link import Link


class CutsTheFirstClient(list):
    """Stands in for `Link.sockets`, and closes the first client's socket as `cut` would, before it is relayed."""

    def __iadd__(self, pair):
        if not self:
            pair[0].close()
        return super().__iadd__(pair)


def test_a_cut_that_meets_a_new_connection_does_not_end_the_accepting():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(5)
        link = Link(SimpleNamespace(name="one", port=server.getsockname()[1]))
        link.sockets = CutsTheFirstClient()
        with link:
            with socket.create_connection(("127.0.0.1", link.port), 5) as first, server.accept()[0]:
                assert first.recv(1) == b""
            with socket.create_connection(("127.0.0.1", link.port), 5) as second, server.accept()[0] as far:
                far.sendall(b"!")
                assert second.recv(1) == b"!"

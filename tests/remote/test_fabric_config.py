from unittest import mock

import fabric


def test_hosts_that_connect_at_once_share_no_configuration(lab):
    lab.host("a"), lab.host("b")
    with mock.patch.object(fabric, "Connection", wraps=fabric.Connection) as made:
        lab.tasks("- command: 'true'").succeeded()
    first, second = (call.kwargs["config"] for call in made.call_args_list)
    assert first is not second

import pytest

pytest.register_assert_rewrite("support.lab", "support.contract")

from support.lab import provision


def test_a_list_of_hosts_may_be_longer_than_a_files_name():
    listed = provision("inventory", "-i", ",".join(f"gpu{n}.example" for n in range(500))).succeeded()
    assert "gpu499.example" in listed.out

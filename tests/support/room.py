"""Test hosts share this machine's disk and memory. They report plenty, or a full machine would change their plans."""

from dataclasses import replace
from unittest import mock

from provisioner.probes import storage, survey, system
from provisioner.remote.reads import FreeSpace

DISK_GIB, MEMORY_GIB = 500, 64


def free_space(path):
    yield from FreeSpace(path)  # still asked, since tests count a run's round trips
    return DISK_GIB * system.GIB


def read_machine(account):
    return replace((yield from system.read_machine(account)), memory_gib=MEMORY_GIB)


def read_temporary(account):
    return replace((yield from storage.read_temporary(account)), free_gib=DISK_GIB)


def roomy_hosts():
    """What is free of the memory stays true, since it sizes real builds."""
    return mock.patch.multiple(survey, FreeSpace=free_space, read_machine=read_machine, read_temporary=read_temporary)


def real_room():
    return mock.patch.multiple(
        survey, FreeSpace=FreeSpace, read_machine=system.read_machine, read_temporary=storage.read_temporary
    )

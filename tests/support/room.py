"""Test hosts share this machine's disk. They report plenty of it, or a full machine would change their plans."""

from dataclasses import replace
from unittest import mock

from provisioner.probes import storage, survey
from provisioner.probes.system import GIB
from provisioner.remote.reads import FreeSpace

PLENTY_GIB = 500


def free_space(path):
    yield from FreeSpace(path)  # still asked, since tests count a run's round trips
    return PLENTY_GIB * GIB


def read_temporary(account):
    return replace((yield from storage.read_temporary(account)), free_gib=PLENTY_GIB)


def roomy_hosts():
    return mock.patch.multiple(survey, FreeSpace=free_space, read_temporary=read_temporary)


def real_room():
    return mock.patch.multiple(survey, FreeSpace=FreeSpace, read_temporary=storage.read_temporary)

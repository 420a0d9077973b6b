"""Sending much through a Paramiko channel, which by itself makes a system call for every 32 KiB."""

import threading
from functools import cached_property

import paramiko

PACKET = (1 << 15) - 64  # what fits into one of SSH's
BURST = 1 << 19


class Bursts:
    """Writes several of a connection's packets at once, so that the server wakes, and answers, once for them all."""

    def __init__(self, transport: paramiko.Transport) -> None:
        self.write = transport.packetizer.write_all
        self.held = 0
        self.sender = threading.local()
        transport.packetizer.write_all = self.write_or_hold  # type: ignore[method-assign, assignment]

    @cached_property
    def buffer(self) -> memoryview:
        """The buffer for held packets.

        It is reused, since fresh memory for each burst costs more than the burst saves.
        """
        return memoryview(bytearray(BURST))

    def write_or_hold(self, packet: bytes) -> None:
        """Hold a packet if more follow, or else write all that is held and then it.

        Paramiko calls this under its lock. Any other thread's packet pushes the held ones out before it.
        """
        has_more = getattr(self.sender, "has_more", False)
        if self.held and (not has_more or self.held + len(packet) > BURST):
            size, self.held = self.held, 0
            self.write(self.buffer[:size])
        if has_more:
            self.buffer[self.held : self.held + len(packet)] = packet
            self.held += len(packet)
        else:
            self.write(packet)

    def send(self, channel: paramiko.Channel, data: bytes) -> None:
        """Send the data a packet at a time, since Paramiko copies what is left after each packet."""
        try:
            for start in range(0, len(data), PACKET):
                # Nothing may be held while we wait for the window: only what the server receives widens it.
                self.sender.has_more = start + PACKET < len(data) and channel.out_window_size >= 2 * PACKET
                channel.sendall(data[start : start + PACKET])
        finally:
            self.sender.has_more = False


class BurstingChannel:
    def __init__(self, channel: paramiko.Channel, bursts: Bursts) -> None:
        self.channel, self.bursts = channel, bursts

    def sendall(self, data: bytes) -> None:
        self.bursts.send(self.channel, data)

    def recv(self, size: int) -> bytes:
        return self.channel.recv(size)

    def settimeout(self, seconds: float | None) -> None:
        self.channel.settimeout(seconds)

    def close(self) -> None:
        self.channel.close()

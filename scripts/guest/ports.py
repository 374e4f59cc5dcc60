# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The host's ends of the guest's virtio ports, and the threads that carry bytes over them."""
import os
import socket
from contextlib import suppress
from threading import Thread
from typing import Callable

# In the order of their numbers, which init relies on. Port 0 is the guest's terminal.
NAMES = ("terminal", "control", "stdin", "stdout", "stderr", "files")


class Ports:
    def __init__(self) -> None:
        pairs = {name: socket.socketpair() for name in NAMES}
        self.host = {name: pair[0] for name, pair in pairs.items()}
        self.guest = {name: pair[1] for name, pair in pairs.items()}

    def qemu_options(self) -> list[str]:
        options = ["-device", "virtio-serial-pci,max_ports=8,vectors=2"]
        for number, (name, end) in enumerate(self.guest.items()):
            options += ["-chardev", f"socket,id={name},fd={end.fileno()}",
                        "-device", f"{'virtserialport' if number else 'virtconsole'},nr={number},chardev={name}"]
        return options

    def send_input(self, name: str, descriptor: int | None) -> None:
        """Forwards a host descriptor, or nothing, and then the end of the input."""
        def carry() -> None:
            port = self.host[name]
            with suppress(OSError):
                if name == "stdin":
                    port.recv(1)
                while descriptor is not None and (data := os.read(descriptor, 1 << 16)):
                    port.sendall(data)
            # A full close would let QEMU drop the bytes that the guest has yet to take.
            with suppress(OSError):
                port.shutdown(socket.SHUT_WR)

        Thread(target=carry, daemon=True).start()

    def receive(self, name: str, token: bytes, write: Callable[[bytes], object]) -> Thread:
        """Passes a port's bytes on, up to the token that ends them."""
        def carry() -> None:
            held = b""
            with suppress(ConnectionResetError):
                while data := self.host[name].recv(1 << 16):
                    before, found, _ = (held + data).partition(token)
                    if found:
                        held = before
                        break
                    # Only what may be the token's start waits, so a prompt shows at once.
                    keep = next(n for n in range(len(token), -1, -1) if before.endswith(token[:n]))
                    write(before[:len(before) - keep])
                    held = before[len(before) - keep:]
            write(held)

        def carry_until_closed() -> None:
            """An interrupted run closes the file that is being written to."""
            with suppress(ValueError):
                carry()

        thread = Thread(target=carry_until_closed, daemon=True)
        thread.start()
        return thread

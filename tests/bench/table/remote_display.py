# SPDX-License-Identifier: GPL-3.0-only
"""The window as `ssh -X` shows it: on a display that shares no memory with it, behind a slow link."""

import os
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from measuring import Bench, Finding, Word, run

MEGABITS = 20
BYTES_PER_SECOND = MEGABITS * 1e6 / 8
FIRST_X11_PORT = 6000


class SlowLink:
    """Passes X11 from a port on loopback to the display, without compression, and counts what the program sends."""

    def __init__(self, display: int) -> None:
        self.sent = 0
        self._display = display
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.name = f"127.0.0.1:{self._listener.getsockname()[1] - FIRST_X11_PORT}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self) -> None:
        while True:
            program, server = self._listener.accept()[0], socket.socket(socket.AF_UNIX)
            program.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.connect(f"/tmp/.X11-unix/X{self._display}")
            for arguments in (program, server, True), (server, program, False):
                threading.Thread(target=self._pass_on, args=arguments, daemon=True).start()

    def _pass_on(self, source: socket.socket, target: socket.socket, is_counted: bool) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                if is_counted:
                    self.sent += len(data)
                    time.sleep(len(data) / BYTES_PER_SECOND)
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    def busy_percent(self, seconds: float) -> float:
        before = self.sent
        time.sleep(seconds)
        return 100 * (self.sent - before) / BYTES_PER_SECOND / seconds

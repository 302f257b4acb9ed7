# SPDX-License-Identifier: GPL-3.0-only
"""The window as `ssh -X` shows it: on a display that shares no memory with it, behind a slow link."""

import mmap
import os
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from measuring import Bench, Finding, run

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


@dataclass(frozen=True)
class Screen:
    display: int
    pixels: mmap.mmap

    def sample(self) -> bytes:
        """One colour of about every hundredth pixel."""
        return self.pixels[::4 * 101]

    def press(self, key: str) -> None:
        """Without a window manager, a window gets the focus only when it is given it."""
        xdotool = "env", f"DISPLAY=:{self.display}", "xdotool"
        window = run(*xdotool, "mousemove", "70", "600", "getmouselocation").output.split("window:")[1].strip()
        run(*xdotool, "windowfocus", window, "key", key)

    def seconds_to_show(self, key: str, at_most: float = 20) -> float:
        """Until nine tenths of the pixels that the key changes have arrived."""
        first, start, samples = self.sample(), time.monotonic(), []
        self.press(key)
        while (seconds := time.monotonic() - start) < at_most:
            samples.append((seconds, self.sample()))
            time.sleep(0.05)
        last = samples[-1][1]
        changed = [index for index in range(len(first)) if first[index] != last[index]]
        if len(changed) < len(first) / 50:
            raise RuntimeError(f"{key} has shown no other page")
        return next(seconds for seconds, sample in samples
                    if sum(sample[index] == last[index] for index in changed) >= 0.9 * len(changed))


@contextmanager
def started(*command: str | os.PathLike[str]) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def measure(bench: Bench, is_adapted: bool) -> tuple[float, float]:
    """Returns how busy the link is during playback, and how long another page then takes."""
    with started("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-extension", "MIT-SHM",
                 "-noreset", "-fbdir", bench.scratch) as server:
        assert server.stdout is not None
        display = int(server.stdout.readline())
        link = SlowLink(display)
        with (open(bench.scratch / "Xvfb_screen0", "rb") as file,
              started("env", f"DISPLAY={link.name}", f"XDG_CONFIG_HOME={bench.scratch / str(is_adapted)}",
                      f"TOROID_REMOTE_DISPLAY={is_adapted:d}", bench.programs / "toroid", "--example", "tensor")):
            screen = Screen(display, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
            time.sleep(20)
            if is_adapted:
                screen.press("ctrl+space")
            time.sleep(5)
            return link.busy_percent(30), screen.seconds_to_show("ctrl+2")


def playing(bench: Bench) -> Iterator[Finding]:
    (busy, seconds), (busy_as_local, seconds_as_local) = measure(bench, True), measure(bench, False)
    yield Finding(f"Window over X11 at {MEGABITS} Mbit/s, `tensor` playing: use of the link", "",
                  f"drawn as on a local display: {busy_as_local:.0f}%", busy, "%", most=33)
    yield Finding("from a key to the Machine page", "", f"{seconds_as_local:.1f} s", seconds, "s", most=2)

"""Timing the real app in a pseudo-terminal. Linux only, because it reads another process's CPU clock."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

from measuring import ENVIRONMENT

KEYS = {"right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H", "end": "\x1b[F", "down": "\x1b[6~", "up": "\x1b[5~"}
PRESSED, DRAGGED = 0, 32  # the left button, as xterm reports it


class Terminal:
    def __init__(self, command, columns, rows):
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        environment = {**ENVIRONMENT, "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=environment)
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self, seconds):
        return os.read(self.fd, 1 << 20) if select.select([self.fd], [], [], seconds)[0] else b""

    def until(self, text):
        """Seconds from the launch until `text` is drawn."""
        seen = b""
        while text.encode() not in seen:
            if not (more := self.read(60)):
                raise TimeoutError(f"{text!r} never appeared")
            seen += more
        return time.perf_counter() - self.started

    def cpu(self):
        return time.clock_gettime((~self.process.pid << 3) | 2)

    def settle(self, quiet=0.04):
        """Wait until the app neither draws nor computes."""
        while True:
            before = self.cpu()
            if not self.read(quiet) and self.cpu() - before < quiet / 10:
                return

    def press(self, key):
        """The processor time, in every thread, from a key to the end of its repaint."""
        before = self.cpu()
        os.write(self.fd, KEYS.get(key, key).encode())
        self.settle()
        return self.cpu() - before

    def mouse(self, button, column, row):
        return self.press(f"\x1b[<{button};{column};{row}M")

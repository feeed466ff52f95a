"""Times the browser through a pseudo-terminal, from a key to the last byte of its answer."""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import termios
import time
from pathlib import Path

# Longer than the pause between two frames of the progress indicator.
QUIET_SECONDS = 0.3
DOWN, PAGE_DOWN, END, RIGHT = "j", "\x1b[6~", "\x1bOF", "\x1bOC"
MOVES = [DOWN] * 4 + [PAGE_DOWN] * 3 + [END, RIGHT]

# What an analyst does, as named steps of keys. The report gives each step's slowest key.
STEPS: list[tuple[str, list[str]]] = [
    ("categories", ["2"]),
    ("errors", ["3"]),
    ("move", MOVES),
    ("open an alignment", ["\r"]),
    ("next error", ["n"] * 5),
    ("back", ["\x1b"]),
    ("sort errors", ["s", *"ref", "\r"]),
    ("search without a match", ["/", *"zqxj", "\r"]),
    ("filter by category", ["f", *"category", "\r", *"conv", "\r"]),
    ("move", MOVES),
    ("remove the filter", ["x"]),
    ("utterances", ["5"]),
    ("sort utterances", ["s", *"wer", "\r"]),
    ("move", MOVES),
    ("overview", ["1"]),
    ("n-grams", ["4"]),
    ("move", MOVES),
    ("words", ["6"]),
    ("move", MOVES),
]


class Session:
    def __init__(self, misheard: Path, database: Path) -> None:
        self.start = time.perf_counter()
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
            settings = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
            os.execve(misheard, ["misheard", "browse", str(database)], settings)

    def wait_for(self, pattern: bytes) -> float:
        seen = b""
        while not re.search(pattern, seen):
            seen += os.read(self.terminal, 1 << 16)
        return time.perf_counter() - self.start

    def is_working(self) -> bool:
        """Long work has a thread of its own, and may draw nothing new for a while."""
        return len(os.listdir(f"/proc/{self.process}/task")) > 1

    def settle(self) -> float:
        last = self.start
        while True:
            was_working = self.is_working()
            if select.select([self.terminal], [], [], QUIET_SECONDS)[0]:
                os.read(self.terminal, 1 << 16)
                last = time.perf_counter()
            elif not was_working:
                return last - self.start

    def press(self, key: str) -> float:
        self.start = time.perf_counter()
        os.write(self.terminal, key.encode())
        return self.settle()

    def quit(self) -> float:
        """Returns the peak memory in megabytes."""
        status = Path(f"/proc/{self.process}/status").read_text()
        self.press_quit()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def press_quit(self) -> None:
        os.write(self.terminal, b"q")
        os.waitpid(self.process, 0)
        os.close(self.terminal)


def report(misheard: Path, database: Path) -> None:
    session = Session(misheard, database)
    print(f"\nbrowser, {database.stem}")
    print(f"  {'first screen':34}{session.wait_for(rb'[0-9][.][0-9]%'):9.3f} s")
    print(f"  {'all loaded':34}{session.settle():9.3f} s")
    delays: list[float] = []
    for name, keys in STEPS:
        step = [session.press(key) for key in keys]
        delays += step
        print(f"  {name:34}{max(step):9.3f} s", flush=True)
    percentile = statistics.quantiles(delays, n=20, method="inclusive")[-1]
    print(f"  {f'95th percentile of {len(delays)} keys':34}{percentile:9.3f} s{session.quit():8.0f} MB")

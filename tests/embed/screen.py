"""Runs the examples in a window, as a user would, and checks what the screen shows."""

import os
import statistics
import struct
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

WIDTH, HEIGHT = 960, 540
Colour = tuple[int, int, int]


class Picture:
    """The screen, from the XWD file in which Xvfb keeps it."""

    def __init__(self, file: Path) -> None:
        data = file.read_bytes()
        header = struct.unpack(">25I", data[:100])
        self.pixels = data[header[0] + 12 * header[19] :]

    def at(self, x: int, y: int) -> Colour:
        blue, green, red = struct.unpack_from("3B", self.pixels, 4 * (y * WIDTH + x))
        return red, green, blue

    def row(self, y: int, channel: int) -> bytes:
        return self.pixels[4 * y * WIDTH + 2 - channel : 4 * (y + 1) * WIDTH : 4]


def shows_a_sea(picture: Picture) -> bool:
    """A smooth bright sky above darker water that is blue and has waves."""

    def roughness(row: bytes) -> float:
        return statistics.mean(abs(a - b) for a, b in zip(row, row[3:]))

    sky, water = picture.row(40, 1), picture.row(HEIGHT - 60, 1)
    red, blue = (statistics.median(picture.row(HEIGHT - 60, channel)) for channel in (0, 2))
    return (
        statistics.median(sky) > statistics.median(water) + 20
        and blue > red + 5
        and roughness(water) > max(1, 2 * roughness(sky))
    )


def shows_three_glows(picture: Picture) -> bool:
    """Lamps of four pixels in the dark, whose own colours reach well beyond them."""

    def glows(channel: int) -> bool:
        x = (channel + 1) * WIDTH // 4
        beside = max((picture.at(x + 16, y) for y in range(HEIGHT)), key=sum)
        return beside[channel] > 100 and beside[channel] > min(beside) + 20

    return 0 < max(picture.at(5, 5)) < 50 and all(map(glows, range(3)))


CHECKS: dict[str, Callable[[Picture], bool]] = {
    "ocean-host": shows_a_sea,
    "bloom-host": shows_three_glows,
    "worker-host": shows_a_sea,
    "sdl-host": shows_a_sea,
}


def watch(program: Path) -> None:
    """It must show two different right pictures, and then end well on Escape."""
    folder = program.parent
    command = f"Xvfb -displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset -fbdir ."
    with subprocess.Popen(command.split(), cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
            environment.pop("WAYLAND_DISPLAY", None)
            with subprocess.Popen([program], env=environment) as host:
                try:
                    seen: set[bytes] = set()
                    deadline = time.monotonic() + 300
                    while len(seen) < 2:
                        assert host.poll() is None, f"{program.name} ended with {host.returncode}"
                        assert time.monotonic() < deadline, f"{program.name} shows a wrong picture"
                        time.sleep(0.3)
                        picture = Picture(folder / "Xvfb_screen0")
                        if CHECKS[program.name](picture):
                            seen.add(picture.pixels)
                    # Apart, so that the key goes to the server: a window may close before its release.
                    for command in ("xdotool search --onlyvisible --name . windowfocus --sync",
                                    "xdotool key Escape"):
                        subprocess.run(command.split(), env=environment, check=True, timeout=60)
                    assert host.wait(timeout=300) == 0, f"{program.name} ended badly"
                finally:
                    host.kill()
        finally:
            server.terminate()

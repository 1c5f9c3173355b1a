"""A real X display that nobody sees."""
import os
import subprocess
import time

import numpy as np
from PIL import ImageGrab

PATIENCE = 120  # Seconds. It only ends a test that hangs.


class Display:
    def __init__(self, width=1280, height=720):
        read, write = os.pipe()
        self.server = subprocess.Popen(["Xvfb", "-displayfd", str(write), "-screen", "0", f"{width}x{height}x24",
                                        "-nolisten", "tcp", "-noreset"], pass_fds=[write], stderr=subprocess.DEVNULL)
        os.close(write)
        with os.fdopen(read) as number:
            self.name = f":{int(number.readline())}"
        self.env = {**os.environ, "DISPLAY": self.name}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.wait()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True, capture_output=True,
                              text=True, timeout=PATIENCE).stdout

    def screenshot(self):
        """The whole screen, as `support.pixels` gives a picture."""
        return np.asarray(ImageGrab.grab(xdisplay=self.name).convert("RGBA")).astype(np.int16)

    def wait_for(self, condition):
        """Waits until a function of the screen's pixels is true, and returns the pixels."""
        limit = time.monotonic() + PATIENCE
        while not condition(screen := self.screenshot()):
            assert time.monotonic() < limit, "the screen never showed what was expected"
            time.sleep(0.05)
        return screen

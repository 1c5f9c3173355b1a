"""A game that runs in a hidden window while a test edits its files."""
import os
import queue
import re
import signal
import subprocess
import threading
import time

from support import MINNOW


class LiveGame:
    def __init__(self, *arguments, env=None, command=None):
        """Starts `minnow run` with the arguments, or else any other command."""
        self.process = subprocess.Popen(command or [MINNOW, "run", *map(str, arguments)], stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, text=True, errors="replace",
                                        env={**os.environ, "SDL_AUDIO_DRIVER": "dummy", **(env or {})})
        self.lines = queue.Queue()
        self.seen = []
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def expect(self, pattern):
        """Waits for the next line that matches, and returns the match."""
        limit = time.monotonic() + 120
        while True:
            try:
                line = self.lines.get(timeout=max(0, limit - time.monotonic()))
            except queue.Empty:
                line = None
            assert line is not None, f"nothing matched {pattern!r} in:\n" + "\n".join(self.seen[-40:])
            self.seen.append(line)
            if match := re.search(pattern, line):
                return match

    def quit(self, status=0):
        """Closes the game as its window's button would."""
        self.process.send_signal(signal.SIGTERM)
        self.seen += iter(lambda: self.lines.get(timeout=120), None)
        assert self.process.wait() == status, "\n".join(self.seen[-60:])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

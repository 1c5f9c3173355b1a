"""`minnow relay` on loopback, clients for it, and scripts for several players."""
import random
import subprocess

from websocket import create_connection

from . import MINNOW, ROOT

TOGETHER = ROOT / "tests/games/together"
OPENED, CLOSED, READY, QR, NO_ROOM, ROOM_FULL, BUSY = 0x40, 0x80, 0xC0, 0xC1, 0xC2, 0xC3, 0xC4
KEY = "K" * 16


def connect(url, code, key=None, **options):
    """Returns a client, and the notice that it was greeted with."""
    client = create_connection(f"{url}/relay/{code}" + (f"/{key}" if key else ""), timeout=60,
                               http_no_proxy=["127.0.0.1"], **options)
    return client, client.recv()[0]


class Relay:
    def __init__(self, *arguments, port=0):
        self.process = subprocess.Popen([MINNOW, "relay", "--port", str(port), *map(str, arguments)],
                                        stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        self.port = int(self.url.split(":")[-1])

    def room(self, code="AAAAAAAA"):
        """A host and a guest who have been introduced."""
        (host, first), (guest, second) = connect(self.url, code, KEY), connect(self.url, code)
        assert [first, second, host.recv(), guest.recv()] == [READY, READY, bytes([OPENED | 1]), bytes([OPENED])]
        return host, guest

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        assert self.process.wait(60) == 0


def write_script(path, players, ticks, seed=1):
    """Seeded play, in which everyone steers, fires and dashes from the first tick."""
    chance = random.Random(seed)
    lines = [f"{ticks} end"]
    for player in range(players):
        for tick in [0, *chance.sample(range(1, ticks), ticks // 10)]:
            lines.append(f"{tick} player {player} stick {chance.uniform(-.7, .7):.2f} {chance.uniform(-.7, .7):.2f}")
        lines += [f"{tick} player {player} button {chance.choice('aab')} press"
                  for tick in chance.sample(range(0, ticks - 2, 2), ticks // 12)]
    path.write_text("\n".join(lines) + "\n")
    return path

"""Rollback, traffic and the relay.

rollback: four players with seeded keys play the duel for 30,000 ticks. After each, it goes back eight: it restores
the state, guesses again for one player, and runs and keeps each tick. The peer is the same eight calls of the game's
`update` and nothing else. Both are medians. The hash of a confirmed tick is paid once a tick, not for a rollback, and
is in neither.

keys-N, stick-N: what the host sends to each guest in a second of an N-player duel at 150 ms of lag and 10% loss, with
40 bytes of IP, UDP and ENet headers a packet. Keys change eight times a second, and the stick in every tick. A guest
sends less, since it has only its own input to send, and that is in the note. The target is under 4 KB.

relay: 500 rooms of two, in which each player sends 60 messages of 24 bytes a second, for ten seconds, over loopback.
The delay runs from when a message was due to be sent until it is read, and the sender shares the machine.
"""
import resource
import socket
import subprocess
from pathlib import Path

from report import BUILD, MINNOW, Row, report
from websocket import WebSocket, create_connection

PROGRAMS = BUILD / "bench/net"
ROOMS = 500
SECONDS = 10


def figures(*command: str | Path, sockets: tuple[int, ...] = ()) -> dict[str, float]:
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, pass_fds=sockets).stdout
    return {name: float(figure) for name, figure in map(str.split, printed.splitlines())}


def open_room(url: str, number: int) -> list[WebSocket]:
    # The header stands for a proxy's, since one address may open only so many rooms.
    pair = [create_connection(f"{url}/relay/{number:08}{key}", header=[f"X-Real-IP: room-{number}"],
                              http_no_proxy=["127.0.0.1"]) for key in ("/" + "K" * 16, "")]
    for player in pair:
        if [player.recv()[0], player.recv()[0] & 0xC0] != [0xC0, 0x40]:
            raise RuntimeError("the relay refused a room")
        player.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return pair


def load_relay() -> Row:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with subprocess.Popen([MINNOW, "relay", "--port", "0", "--behind-proxy"], stdout=subprocess.PIPE, text=True) as relay:
        try:
            assert relay.stdout
            url = relay.stdout.readline().strip()
            players = [player for number in range(ROOMS) for player in open_room(url, number)]
            sockets = tuple(player.fileno() for player in players)
            delay = figures(PROGRAMS / "bench_relay_load", str(SECONDS), *map(str, sockets), sockets=sockets)
            ran, waited, _ = (int(word) / 1e9 for word in Path(f"/proc/{relay.pid}/schedstat").read_text().split())
            pages = int(Path(f"/proc/{relay.pid}/statm").read_text().split()[1])
        finally:
            relay.terminate()
    return Row("relay", "ms at p99", delay["p99"], {},
               note=f"median {delay['median']:.1f} ms, {delay['lost']:.0f} late by over 5 s, {ran / SECONDS:.0%} of a core, "
                    f"{waited:.1f} s waiting for one, {pages * resource.getpagesize() / 1e6:.0f} MB")


def main() -> None:
    duel = figures(PROGRAMS / "bench_rollback", PROGRAMS / "duel/game.pack")
    rows = [Row("rollback", "µs", duel["rollback"], {"eight updates": duel["updates"]}, 0.83,
                f"{duel['state']:.0f} bytes of state")]
    rows += [Row(case, "KB/s", duel[f"{case}-host"] / (int(case[-1]) - 1), {"the limit": 4}, 1,
                 f"a guest sends {duel[f'{case}-guest']:.2f}")
             for case in ("keys-2", "stick-2", "keys-4", "stick-4")]
    report("net", [*rows, load_relay()])


if __name__ == "__main__":
    main()

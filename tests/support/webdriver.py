"""Firefox and WebKit on an unseen display, behind the few WebDriver commands that the tests need."""
import base64
import http.client
import io
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

from . import pixels
from .browser import PATIENCE


def eventually(attempt):
    """Tries until a function gives something true."""
    limit = time.monotonic() + PATIENCE
    while not (value := attempt()):
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.1)
    return value


class Browser:
    """`command` takes the name that Marionette has for a WebDriver command."""

    def launch(self, command, display, folder, **environment):
        home = {name: str(folder) for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        self.process = subprocess.Popen(command, env={**display.env, **home, **environment}, start_new_session=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def visit(self, url):
        self.command("Navigate", url=url)

    def evaluate(self, expression):
        return self.command("ExecuteScript", script=f"return {expression}", args=[], sandbox=None)

    def wait_for(self, expression):
        return eventually(lambda: self.evaluate(expression))

    def screenshot(self):
        return pixels(io.BytesIO(base64.b64decode(self.command("TakeScreenshot", full=False))))


class Firefox(Browser):
    """It is driven through Marionette, which is built in. It can look up no host name."""

    def __init__(self, display, folder):
        settings = {"marionette.port": 0, "webgl.force-enabled": True, "network.dns.disabled": True,
                    "network.proxy.type": 0, "network.trr.mode": 5, "network.connectivity-service.enabled": False,
                    "network.captive-portal-service.enabled": False}
        (folder / "user.js").write_text("".join(f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                                                for name, value in settings.items()))
        self.launch(["firefox-esr", "--marionette", "--no-remote", "--profile", folder, "about:blank"], display, folder)
        note = Path(folder, "MarionetteActivePort")
        port = eventually(lambda: note.exists() and note.read_text().strip())
        self.stream = socket.create_connection(("127.0.0.1", int(port)), PATIENCE).makefile("rwb")
        self._receive()
        self.command("NewSession")

    def _receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has quit"
            length += byte
        return json.loads(self.stream.read(int(length)))

    def command(self, name, **parameters):
        request = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(request), request))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")


class WebKit(Browser):
    ROUTES = {"Navigate": ("POST", "/url"), "ExecuteScript": ("POST", "/execute/sync"),
              "TakeScreenshot": ("GET", "/screenshot"), "PerformActions": ("POST", "/actions")}

    def __init__(self, display, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.launch(["WebKitWebDriver", "--host=127.0.0.1", f"--port={self.port}"], display, folder)
        eventually(self._is_listening)
        self.session = "/session/" + self._ask("POST", "/session", {"capabilities": {}})["sessionId"]

    def _is_listening(self):
        assert self.process.poll() is None, "WebKitWebDriver has quit"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _ask(self, method, path, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, json.dumps(body) if method == "POST" else None)
        answer = connection.getresponse()
        value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value

    def command(self, name, **parameters):
        method, path = self.ROUTES[name]
        return self._ask(method, self.session + path, parameters)

"""Drive the system's Firefox over WebDriver BiDi. Playwright drives only its own build."""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from dev import SYSTEM_PACKAGES
from e2e.harness import START_TIMEOUT_MS

PROGRAM = next(filter(None, map(shutil.which, SYSTEM_PACKAGES["firefox-esr"])), None)
_SECONDS = START_TIMEOUT_MS / 1000
# No name is looked up, and nothing that calls home is started.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Firefox:
    """One tab. `errors` collects its console errors and uncaught errors."""

    def __init__(self, socket: ClientConnection) -> None:
        self.errors: list[str] = []
        self._socket = socket
        self._numbers = count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def command(self, method: str, **params: object) -> Any:
        """A BiDi command that names a context."""
        return self._send(method, context=self._tab, **params)

    def call(self, function: str, argument: object = None) -> Any:
        """Await a JavaScript function. Its argument and its answer travel as JSON."""
        expression = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        target = {"context": self._tab}
        answer = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        if answer["type"] == "exception":
            raise AssertionError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def _send(self, method: str, **params: object) -> Any:
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(_SECONDS))).get("id") != number:
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise AssertionError(f"{method}: {message['message']}")
        return message["result"]


@contextmanager
def firefox(profile: Path) -> Iterator[Firefox]:
    """A headless Firefox, with an empty folder for its profile."""
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [PROGRAM, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with (profile / "log.txt").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        with connect(_address(process, profile), max_size=None, proxy=None, ping_interval=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait()


def _address(process: subprocess.Popen, profile: Path) -> str:
    note, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + _SECONDS
    while not (note.exists() and note.read_text().rstrip().endswith("}")):
        if process.poll() is not None or time.monotonic() > deadline:
            raise AssertionError(f"Firefox did not start: {(profile / 'log.txt').read_text()}")
        time.sleep(0.1)
    return "ws://{ws_host}:{ws_port}/session".format(**json.loads(note.read_text()))

"""The OBS program in a throwaway configuration, driven through obs-websocket."""
import base64
import hashlib
import json
import os
import secrets
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import websocket

from pictures import HEIGHT, LOSSLESS, WIDTH, decode, difference, view

ROOT = Path(__file__).resolve().parents[2]
PORT = 4455
IDENTIFY, REQUEST = 1, 6

Result = TypeVar("Result")


def eventually(check: Callable[[], Result], seconds: float = 30) -> Result:
    """Retries a check until its assertions hold, and gives its result."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except (AssertionError, ConnectionError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


class Obs:
    def __init__(self, home: Path, quiet: bool = False) -> None:
        self.home = home
        self.stdout = subprocess.DEVNULL if quiet else None
        self.config = home / "obs-studio"
        self.scenes = self.config / "basic/scenes/Untitled.json"
        self.password = secrets.token_hex(16)
        self.config.mkdir(parents=True, exist_ok=True)
        (self.config / "global.ini").write_text(
            "[OBSWebSocket]\nFirstLoad=false\nServerEnabled=true\nAuthRequired=true\n"
            f"ServerPort={PORT}\nServerPassword={self.password}\n"
            "[BasicWindow]\nPreviewEnabled=false\n"
        )

    def install(self, build: Path) -> None:
        """Gives it the plugin of that build folder."""
        command = ["cmake", "--install", build, "--component", "user", "--prefix", self.config / "plugins"]
        subprocess.run(command, stdout=self.stdout, check=True)

    def start(self) -> None:
        environment = dict(os.environ, HOME=str(self.home), XDG_RUNTIME_DIR=str(self.home))
        environment["TINTWARP_CANVAS"] = f"{WIDTH}x{HEIGHT}"
        self._launch([ROOT / "scripts/lib/sandboxed-obs", self.home], environment)

    def _launch(self, command: Sequence[str | Path], environment: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen(command, env=environment, stdout=self.stdout)
        try:
            self.socket = eventually(self._connect, 60)
            eventually(lambda: self.call("GetCurrentProgramScene"))
        except BaseException:
            self.process.kill()
            raise

    def stop(self) -> None:
        """Closes OBS as a user would, so that it saves. A crash on the way out fails the test."""
        self.socket.close()
        # On SIGINT, OBS 29 closes inside the signal handler, and crashes if it was busy.
        window = ["search", "--sync", "--onlyvisible", "--name", "^OBS .* Profile"]
        try:
            subprocess.run(["xdotool", *window, "windowfocus", "--sync"], check=True, timeout=30)
            subprocess.run(["xdotool", "key", "ctrl+q"], check=True)
            assert self.process.wait(60) == 0
        finally:
            self.process.kill()

    def _connect(self) -> websocket.WebSocket:
        if self.process.poll() is not None:
            raise RuntimeError(f"OBS ended with {self.process.returncode}")
        socket = websocket.create_connection(f"ws://127.0.0.1:{PORT}", timeout=60)
        puzzle = json.loads(socket.recv())["d"]["authentication"]
        answer = digest(digest(self.password + puzzle["salt"]) + puzzle["challenge"])
        identity = {"rpcVersion": 1, "authentication": answer, "eventSubscriptions": 0}
        socket.send(json.dumps({"op": IDENTIFY, "d": identity}))
        socket.recv()
        return socket

    def call(self, request: str, **fields: object) -> Any:
        message = {"requestType": request, "requestId": "0", "requestData": fields}
        self.socket.send(json.dumps({"op": REQUEST, "d": message}))
        reply = json.loads(self.socket.recv())["d"]
        assert reply["requestStatus"]["result"], reply
        return reply.get("responseData")

    def log(self) -> str:
        """Of the latest start."""
        return max((self.config / "logs").iterdir()).read_text()

    def record_to_home(self) -> None:
        self.call("SetProfileParameter", parameterCategory="SimpleOutput", parameterName="FilePath",
                  parameterValue=str(self.home))

    def show_image(self, name: str, path: Path) -> "Source":
        return self.show(name, "image_source", {"file": str(path)})

    def show(self, name: str, kind: str, settings: dict[str, object]) -> "Source":
        """Makes a source, alone in a new scene that is on air."""
        scene = f"{name} scene"
        self.call("CreateScene", sceneName=scene)
        self.call("CreateInput", sceneName=scene, inputName=name, inputKind=kind, inputSettings=settings)
        self.call("SetCurrentSceneTransition", transitionName="Cut")
        self.call("SetCurrentProgramScene", sceneName=scene)
        return Source(self, name, scene)


class Source:
    def __init__(self, obs: Obs, name: str, scene: str) -> None:
        self.obs, self.name, self.scene = obs, name, scene

    def add_filter(self, name: str = "Tintwarp", kind: str = "tintwarp_filter", **settings: object) -> None:
        description = dict(filterName=name, filterKind=kind, filterSettings=settings)
        self.obs.call("CreateSourceFilter", sourceName=self.name, **description)

    def change(self, **settings: object) -> None:
        self.obs.call("SetSourceFilterSettings", sourceName=self.name, filterName="Tintwarp", filterSettings=settings)

    def settings(self) -> dict[str, Any]:
        return self.obs.call("GetSourceFilter", sourceName=self.name, filterName="Tintwarp")["filterSettings"]

    def screenshot(self) -> np.ndarray:
        """Of the scene: obs-websocket 5.1 frames a source at its size before filters."""
        address = self.obs.call("GetSourceScreenshot", sourceName=self.scene, imageFormat="png")["imageData"]
        return decode("-", base64.b64decode(address.partition(",")[2]))[0]

    def wait_for_picture(self, expected: np.ndarray, tolerance: float = LOSSLESS) -> None:
        def check() -> None:
            assert difference(self.screenshot(), expected) < tolerance

        eventually(check)

    def wait_for_view(self, **expected: float) -> None:
        self.wait_for_picture(view(**expected))

"""An ordinary user of one of make-root's Debian roots, and the OBS program that this user runs there."""
import os
import pwd
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from obs_program import ROOT, Obs, eventually
from packages import TARBALL
from pictures import HEIGHT, WIDTH

CACHE = Path(os.environ["TINTWARP_CACHE"])
ROOTS = CACHE / "roots"
OBS_VERSIONS = {"bookworm": 29, "trixie": 30, "forky": 32}
ACCOUNT = pwd.getpwnam("nobody")
LAUNCHER = ("/run/sandboxed-obs",)


@contextmanager
def changeable_root(suite: str) -> Iterator[Path]:
    """A copy of a root, made of hard links. Its files may be added, replaced and deleted, but not written to."""
    with tempfile.TemporaryDirectory(dir=ROOTS) as folder:
        copy = Path(folder) / suite
        subprocess.run(["cp", "--archive", "--link", ROOTS / suite, copy], check=True)
        # dpkg does write to its own.
        shutil.rmtree(copy / "var/lib/dpkg")
        shutil.copytree(ROOTS / suite / "var/lib/dpkg", copy / "var/lib/dpkg")
        yield copy


class User:
    """Sees the root, read-only, and of this machine's files only the home folder and the X display."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.root = root
        self.home = folder / "home folder"
        self.runtime = self.home / ".runtime"
        self.runtime.mkdir(0o700, parents=True, exist_ok=True)
        authority = shutil.copy(os.environ["XAUTHORITY"], self.home / ".Xauthority")
        self.environment = dict(PATH="/usr/bin", LANG="C.UTF-8", HOME=self.home, XDG_RUNTIME_DIR=self.runtime,
                                DISPLAY=os.environ["DISPLAY"], XAUTHORITY=authority,
                                TINTWARP_CANVAS=f"{WIDTH}x{HEIGHT}")

    def command(self, *command: str | Path) -> list[str | Path]:
        """Also gives the user whatever the test has put in the home folder."""
        subprocess.run(["chown", "--recursive", f"{ACCOUNT.pw_uid}:{ACCOUNT.pw_gid}", self.home], check=True)
        return [
            "bwrap", "--ro-bind", self.root, "/", "--dev", "/dev", "--proc", "/proc",
            "--unshare-pid", "--die-with-parent",
            "--perms", "1777", "--tmpfs", "/tmp", "--perms", "1777", "--tmpfs", "/dev/shm", "--tmpfs", "/run",
            "--ro-bind", ROOT / "scripts/lib/sandboxed-obs", *LAUNCHER, "--bind", "/tmp/.X11-unix", "/tmp/.X11-unix",
            "--dir", self.home, "--bind", self.home, self.home, "--chdir", self.home,
            "setpriv", f"--reuid={ACCOUNT.pw_uid}", f"--regid={ACCOUNT.pw_gid}", "--clear-groups", "--pdeathsig=keep",
            "env", "--ignore-environment", *(f"{name}={value}" for name, value in self.environment.items()), *command,
        ]

    def run(self, *command: str | Path, status: int = 0) -> str:
        outcome = subprocess.run(self.command(*command), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        assert outcome.returncode == status, outcome.stdout
        return outcome.stdout

    def install_tarball(self, status: int = 0) -> str:
        """As the README says to. The download is then deleted, so that nothing can depend on it."""
        self.run("tar", "-xf", shutil.copy(TARBALL, self.home))
        said = self.run("tintwarp/install", status=status)
        self.run("rm", "-r", "tintwarp", TARBALL.name)
        return said


class UsersObs(Obs):
    def __init__(self, user: User) -> None:
        super().__init__(Path(user.environment.get("XDG_CONFIG_HOME", user.home / ".config")))
        self.user = user

    def start(self, *command: str) -> None:
        self._launch(self.user.command(*command or (*LAUNCHER, self.home)))

    def stop(self) -> None:
        try:
            if OBS_VERSIONS[self.user.root.name] == 32:
                self.empty_the_scenes()
            self.quit()
        finally:
            self.process.kill()

    def empty_the_scenes(self) -> None:
        """OBS 32.2.2 crashes on some exits that find a source in a scene, even with no plugin installed."""
        self.call("SetStudioModeEnabled", studioModeEnabled=False)
        for scene in self.call("GetSceneList")["scenes"]:
            for item in self.call("GetSceneItemList", sceneName=scene["sceneName"])["sceneItems"]:
                self.call("RemoveSceneItem", sceneName=scene["sceneName"], sceneItemId=item["sceneItemId"])

        def are_released() -> None:
            assert self.call("GetInputList")["inputs"] == []

        eventually(are_released)

    def quit(self) -> None:
        if "DISPLAY" in self.user.environment:
            super().stop()
            return
        # A headless compositor has no keyboard.
        self.socket.close()
        os.kill(self.pid(), signal.SIGINT)
        assert self.process.wait(60) == 0

    def pid(self) -> int:
        """OBS's own, which is the first by that name below bubblewrap's."""
        pid = self.process.pid
        while Path(f"/proc/{pid}/comm").read_text() != "obs\n":
            pid = int(Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0])
        return pid

    def libraries(self) -> set[Path]:
        """Those that the running program has loaded."""
        return set(map(Path, re.findall(r" (/.*\.so[.\d]*)$", Path(f"/proc/{self.pid()}/maps").read_text(), re.M)))


@contextmanager
def running_obs(user: User) -> Iterator[UsersObs]:
    obs = UsersObs(user)
    obs.start()
    try:
        yield obs
    finally:
        obs.stop()

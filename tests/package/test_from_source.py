"""A build against this machine's libraries, as scripts/install and a packager install it, in this machine's OBS."""
import os
import subprocess
from pathlib import Path

import pytest

from checks import assert_grades_and_reframes, assert_loaded_once
from obs_program import ROOT, Obs


def assert_obs_runs_it(home: Path) -> None:
    obs = Obs(home)
    obs.start()
    try:
        assert_grades_and_reframes(obs)
    finally:
        obs.stop()
    assert_loaded_once(obs.log())


def test_the_install_script_and_its_removal(tmp_path: Path) -> None:
    environment = dict(os.environ, HOME=str(tmp_path), XDG_CONFIG_HOME=str(tmp_path), XDG_DATA_HOME="", SUDO_USER="")
    subprocess.run([ROOT / "scripts/install"], env=environment, check=True)
    assert_obs_runs_it(tmp_path)
    subprocess.run([ROOT / "scripts/install", "--remove"], env=environment, check=True)
    assert list((tmp_path / "obs-studio/plugins").iterdir()) == []


def test_a_plain_cmake_install(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    build, prefix = os.environ["TINTWARP_BUILD"], tmp_path / "prefix"
    subprocess.run(["cmake", "--build", build, "--target", "tintwarp"], check=True)
    subprocess.run(["cmake", "--install", build, "--prefix", prefix], check=True)
    (module,) = prefix.glob("lib*/**/obs-plugins/tintwarp.so")
    monkeypatch.setenv("OBS_PLUGINS_PATH", str(module.parent))
    monkeypatch.setenv("OBS_PLUGINS_DATA_PATH", str(prefix / "share/obs/obs-plugins"))
    assert_obs_runs_it(tmp_path)

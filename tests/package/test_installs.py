"""Each way of installing gives a plugin that OBS finds and runs. `run`, beside this, prepares them."""
import os
import subprocess
from pathlib import Path

import pytest

import pictures
from obs_program import ROOT, Obs

INSTALLS = Path(os.environ["TINTWARP_INSTALLS"])


def only(pattern):
    (path,) = INSTALLS.glob(pattern)
    return path


def run_main_job(home):
    obs = Obs(home)
    obs.start()
    try:
        source = obs.show_image("Panorama", pictures.write_panorama(home / "panorama.png"))
        source.add_filter(**pictures.VIEW, yaw=60, lut_file=pictures.write_lut(home / "channels.cube"))
        source.wait_for_view(yaw=60, amount=1)
    finally:
        obs.stop()
    (log,) = (obs.config / "logs").iterdir()
    assert "text for module: 'tintwarp" not in log.read_text(), "OBS did not find the locale"


def test_the_job_fails_with_nothing_installed(tmp_path):
    with pytest.raises(AssertionError, match="filter kind is not supported"):
        run_main_job(tmp_path)


def test_the_install_script_and_its_removal():
    home = INSTALLS / "home"
    run_main_job(home)
    subprocess.run([ROOT / "scripts/install", "--remove"], env=dict(os.environ, XDG_CONFIG_HOME=home), check=True)
    assert list((home / "obs-studio/plugins").iterdir()) == []


def test_the_tarball(tmp_path):
    plugins = tmp_path / "obs-studio/plugins"
    plugins.mkdir(parents=True)
    subprocess.run(["tar", "-xf", only("*.tar.gz"), "-C", plugins], check=True)
    run_main_job(tmp_path)


def test_the_deb(tmp_path):
    subprocess.run(["dpkg", "--install", only("*.deb")], check=True)
    try:
        run_main_job(tmp_path)
    finally:
        subprocess.run(["dpkg", "--purge", "tintwarp"], check=True)


def test_the_deb_needs_obs_and_its_libraries_but_no_cuda():
    depends = subprocess.check_output(["dpkg-deb", "--field", only("*.deb"), "Depends"], text=True)
    for name in ("obs-studio", "libobs", "libopencolorio", "libglew"):
        assert name in depends
    assert "cuda" not in depends and "nvidia" not in depends


def test_a_plain_cmake_install(tmp_path, monkeypatch):
    monkeypatch.setenv("OBS_PLUGINS_PATH", str(only("prefix/lib*/**/obs-plugins/tintwarp.so").parent))
    monkeypatch.setenv("OBS_PLUGINS_DATA_PATH", str(only("prefix/share/obs/obs-plugins/tintwarp").parent))
    run_main_job(tmp_path)

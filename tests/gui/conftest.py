"""One OBS for all the tests, with the plugin of the build in $TINTWARP_BUILD, and a new source for each test."""
import os
from collections.abc import Iterator
from pathlib import Path

import pytest

import pictures
from obs_program import Obs, Source


@pytest.fixture(scope="session")
def obs(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Obs]:
    program = Obs(tmp_path_factory.mktemp("home"))
    program.install(Path(os.environ["TINTWARP_BUILD"]))
    program.start()
    program.record_to_home()
    yield program
    program.stop()


@pytest.fixture
def source(obs: Obs, request: pytest.FixtureRequest, tmp_path: Path) -> Source:
    return obs.show_image(request.node.name, pictures.write_panorama(tmp_path / "panorama.png"))


@pytest.fixture
def lut(tmp_path: Path) -> str:
    return pictures.write_lut(tmp_path / "channels.cube")

"""What the OBS program records and streams."""
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from obs_program import Obs, eventually
from pictures import decode


def wait_for_output(obs: Obs, request: str, condition: Callable[[dict[str, Any]], bool]) -> None:
    def check() -> None:
        assert condition(obs.call(request))

    eventually(check)


@contextmanager
def recording(obs: Obs) -> Iterator[list[np.ndarray]]:
    """Gives a list, which afterwards holds the recorded frames."""
    frames: list[np.ndarray] = []

    def record_more() -> None:
        before = obs.call("GetRecordStatus")["outputDuration"]
        wait_for_output(obs, "GetRecordStatus", lambda status: status["outputDuration"] > before + 500)

    obs.call("StartRecord")
    record_more()
    yield frames
    record_more()
    path = obs.call("StopRecord")["outputPath"]
    wait_for_output(obs, "GetRecordStatus", lambda status: not status["outputActive"])
    frames.extend(decode(path))

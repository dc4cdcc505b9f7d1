"""OBS's own still sources rest between changes, so each change must be noticed in each version of OBS."""
import os
import subprocess
from pathlib import Path

import numpy as np

from obs_program import Obs, Source, eventually
from outputs import recording
from pictures import ENCODED, HEIGHT, WIDTH, difference, view, write_image, write_lut

# OBS's colours are ABGR.
RED, GREEN = 0xFF0000FF, 0xFF00FF00


def show_graded(obs: Obs, name: str, kind: str, **settings: object) -> Source:
    source = obs.show(name, kind, settings)
    source.add_filter(lut_file=write_lut(obs.home / "channels.cube"))
    return source


def on_air(source: Source) -> np.ndarray:
    """Not a screenshot, which can make the filter look at its source again."""
    with recording(source.obs) as frames:
        pass
    return frames[-1]


def wait_for(source: Source, expected: np.ndarray | list[int]) -> None:
    def check() -> None:
        assert difference(on_air(source), np.array(expected)) < ENCODED

    eventually(check)


def replace(path: Path, new: Path) -> None:
    """OBS notices a saved file by its time, in whole seconds."""
    later = path.stat().st_mtime + 2
    os.utime(new, (later, later))
    new.replace(path)


def test_an_image_that_is_saved_again(obs: Obs) -> None:
    file = write_image(obs.home / "still.png", view())
    source = show_graded(obs, "Image", "image_source", file=str(file))
    wait_for(source, view(amount=1))
    replace(file, write_image(obs.home / "new.png", view(yaw=90)))
    wait_for(source, view(yaw=90, amount=1))


def test_a_colour_that_is_changed(obs: Obs) -> None:
    source = show_graded(obs, "Colour", "color_source_v3", color=RED, width=WIDTH, height=HEIGHT)
    wait_for(source, [0, 255, 0])
    obs.call("SetInputSettings", inputName=source.name, inputSettings={"color": GREEN})
    wait_for(source, [0, 0, 255])


def test_a_text_whose_file_is_saved_again(obs: Obs) -> None:
    file, new = obs.home / "score.txt", obs.home / "new.txt"
    file.write_text("8.")
    new.write_text(".8")
    source = show_graded(obs, "Text", "text_ft2_source_v2", from_file=True, text_file=str(file), color1=RED,
                         color2=RED, font={"face": "DejaVu Sans", "size": 96}, custom_width=WIDTH)

    def middle_of_letters() -> float:
        _, columns = np.nonzero(on_air(source)[..., 1] > 128)
        assert len(columns) > 0
        return float(columns.mean())

    before = eventually(middle_of_letters)

    def has_moved() -> None:
        assert middle_of_letters() > before + 10

    replace(file, new)
    eventually(has_moved)


def test_paused_media_that_seeks(obs: Obs) -> None:
    clip = obs.home / "clip.mkv"
    ramp = f"color=size={WIDTH}x{HEIGHT}:rate=2:duration=200,format=gbrp,geq=r=T:g=T:b=T"
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", ramp, "-g", "1", "-pix_fmt", "yuv420p", clip],
                   check=True)
    source = show_graded(obs, "Media", "ffmpeg_source", local_file=str(clip))

    def has_played() -> None:
        assert (obs.call("GetMediaInputStatus", inputName=source.name)["mediaCursor"] or 0) > 1000

    eventually(has_played)
    obs.call("TriggerMediaInputAction", inputName=source.name, mediaAction="OBS_WEBSOCKET_MEDIA_INPUT_ACTION_PAUSE")
    for second in (150, 60):
        on_air(source)  # which takes long enough for it to come to rest
        obs.call("SetMediaInputCursor", inputName=source.name, mediaCursor=1000 * second)
        wait_for(source, [second] * 3)

"""usage: through_websocket.py BUILD_FOLDER [REGEX]

Times each feature in the OBS program, through obs-websocket, and prints lines as tintwarp-bench does. A "reply" lasts
until the request for a change is answered, and a "picture" until a screenshot shows that change. The source is an
image, and the filter's output has its size. The canvas and the screenshots are small, so that they cost little.
"""
import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import pictures
from obs_program import Obs, Source

Settings = dict[str, object]
Size = tuple[int, int]

SIZES: list[Size] = [(1280, 720), (1920, 1080), (3840, 2160), (7680, 4320)]
CONTENDERS = {"cuda": "Tintwarp", "shader": "Tintwarp, shaders", "cpu": "Tintwarp, CPU"}
FILTER, VIEW = "tintwarp_filter", "tintwarp_view"
REPLIES, PICTURES = 30, 7
# Where a picture takes longer than this, that of the next size is not waited for.
SLOW_SECONDS = 0.75


@dataclass(frozen=True)
class Feature:
    """It is created with `settings` and `undo`. Then `change` is timed, with `undo` between the runs."""

    name: str
    settings: Settings
    change: Settings
    undo: Settings
    kind: str = FILTER


PEER = Feature("OBS", {}, {"contrast": 0.4}, {"contrast": 0.1}, "color_filter_v2")


def features(folder: Path) -> list[Feature]:
    lut = pictures.write_lut(folder / "look.cube", points=33)
    x, y = np.meshgrid(pictures.centres(1920) / 2, pictures.centres(1080) / -2)
    bulge = 0.8 + 0.4 * (x * x + y * y)
    st_map = pictures.write_image(folder / "st.exr", np.stack([0.5 + x * bulge, 0.5 + y * bulge, 0 * x], axis=-1))
    toned = {"camera_log": "slog3_cine", "gain_red": 0.1, "curve_master": "0 0 0.5 0.45 1 1"}
    presets = {"preset_1_stored": True, "preset_2_stored": True, "preset_2_yaw": 60, "move_seconds": 0.1}
    pale_spot = {"exposure": 0.1, "tool_x": 64, "tool_y": 38}
    grids = [{"grid_points": f"3x3 0 0 0 7 0 0 0 0 {shift} 1 0 0 0 0 0 -6 0 0"} for shift in (6, 2)]
    return [
        Feature("LUT 33", {"lut_file": lut}, {"lut_amount": 1}, {"lut_amount": 0.5}),
        Feature("log, wheels and curves", toned, {"lift": 0.2}, {"lift": 0.1}),
        Feature("360 view", pictures.VIEW, {"yaw": 60}, {"yaw": 0}),
        Feature("board", {"quad_bottom_right_x": 85}, {"quad_top_left_x": 20}, {"quad_top_left_x": 10}),
        Feature("corner pin and blend", {"blend_right": 15}, {"pin_top_left_x": 8}, {"pin_top_left_x": 4}),
        Feature("warp grid", {}, *grids),
        Feature("ST-map", {"warp_file": str(st_map)}, {"mirror": True}, {"mirror": False}),
        Feature("a view", {"zoom": 2}, {"yaw": 12}, {"yaw": 0}, VIEW),
        Feature("a move of 100 ms", pictures.VIEW | presets, {"recall_preset": "2"}, {"recall_preset": "1"}),
        Feature("white balance tool", pale_spot, {"run_tool": "white_balance"}, {"run_tool": "undo"}),
    ]


@contextmanager
def running_obs(build: Path, home: Path) -> Iterator[Obs]:
    obs = Obs(home, quiet=True)
    obs.install(build)
    obs.start()
    try:
        yield obs
    finally:
        # Obs.stop types Ctrl+Q at any OBS on the display, which may be the user's own.
        obs.process.kill()
        obs.process.wait()


def backends_for(obs: Obs, size: Size) -> list[str]:
    log = obs.log()
    cuda = "OpenGL on adapter NVIDIA" in log
    # Above 1080p, a software renderer's shaders hold OBS up for many seconds a frame.
    shader = size[1] <= 1080 or not re.search("OpenGL on adapter .*(llvmpipe|softpipe)", log)
    return ["cuda"] * cuda + ["shader"] * shader + ["cpu"]


def fit_to_canvas(source: Source) -> None:
    item = source.obs.call("GetSceneItemId", sceneName=source.scene, sourceName=source.name)
    bounds = {"boundsType": "OBS_BOUNDS_STRETCH", "boundsWidth": pictures.WIDTH, "boundsHeight": pictures.HEIGHT}
    source.obs.call("SetSceneItemTransform", sceneName=source.scene, **item, sceneItemTransform=bounds)


def show_panorama(obs: Obs, folder: Path, size: Size) -> Source:
    small, path = pictures.write_panorama(folder / f"small-{size[1]}.png"), folder / f"{size[1]}p.bmp"
    subprocess.run(["ffmpeg", "-v", "error", "-i", small, "-s", "{}x{}".format(*size), path], check=True)
    image = obs.show_image(path.stem, path)
    fit_to_canvas(image)
    return image


class Trial:
    """One feature, on air until `remove`."""

    def __init__(self, image: Source, feature: Feature) -> None:
        self.obs, self.feature, self.shown = image.obs, feature, image
        self.obs.call("SetCurrentProgramScene", sceneName=image.scene)
        self.bare = self.screenshot()
        settings = feature.settings | feature.undo
        if feature.kind == VIEW:
            self.shown = self.obs.show(f"view {time.monotonic_ns()}", VIEW, settings)
            fit_to_canvas(self.shown)
            self.bare = self.screenshot()
            self.send({"camera": image.name})
        else:
            image.add_filter(kind=feature.kind, **settings)

    def remove(self) -> None:
        if self.feature.kind == VIEW:
            self.obs.call("RemoveInput", inputName=self.shown.name)
        else:
            self.obs.call("RemoveSourceFilter", sourceName=self.shown.name, filterName="Tintwarp")

    def send(self, settings: Settings) -> None:
        if self.feature.kind == VIEW:
            self.obs.call("SetInputSettings", inputName=self.shown.name, inputSettings=settings)
        else:
            self.shown.change(**settings)

    def screenshot(self) -> str:
        thumbnail = {"imageFormat": "png", "imageWidth": 64, "imageHeight": 36}
        return self.obs.call("GetSourceScreenshot", sourceName=self.shown.scene, **thumbnail)["imageData"]

    def wait_for(self, condition: Callable[[str], bool]) -> str:
        deadline = time.monotonic() + 60
        while not condition(picture := self.screenshot()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"the picture did not come: {self.feature}")
            # A screenshot holds the graphics lock, which OBS's own frames need too.
            time.sleep(0.002)
        return picture

    def next_picture(self, last: str) -> str:
        """The one that follows `last`, once it has come to rest."""
        picture = self.wait_for(last.__ne__)
        while picture != last:
            time.sleep(0.2)
            last, picture = picture, self.screenshot()
        return picture

    def time_pictures(self) -> list[float]:
        before = self.next_picture(self.bare)
        self.send(self.feature.change)
        after = self.next_picture(before)
        seconds = []
        for run in range(PICTURES):
            self.send(self.feature.undo)
            self.wait_for(before.__eq__)
            # A change waits for OBS's next tick, so the runs begin at even steps through a frame.
            time.sleep(run / PICTURES / 30)
            begun = time.perf_counter()
            self.send(self.feature.change)
            self.wait_for(after.__eq__)
            seconds.append(time.perf_counter() - begun)
        return seconds

    def time_replies(self) -> list[float]:
        seconds = []
        for run in range(REPLIES):
            time.sleep(0.02)
            begun = time.perf_counter()
            self.send(self.feature.change if run % 2 else self.feature.undo)
            seconds.append(time.perf_counter() - begun)
        return seconds


def measure(image: Source, feature: Feature, with_pictures: bool) -> dict[str, list[float]]:
    trial = Trial(image, feature)
    times = {"picture": trial.time_pictures()} if with_pictures else {}
    times["reply"] = trial.time_replies()
    trial.remove()
    if fallback := re.search(r"\[tintwarp\].*running on .*", image.obs.log()):
        raise RuntimeError(fallback[0])
    return times


def report(work: str, size: Size, contender: str, times: dict[str, list[float]]) -> None:
    for what, seconds in times.items():
        microseconds = sorted(1e6 * each for each in seconds)
        line = {"group": "websocket", "work": f"{work}, {what}", "width": size[0], "height": size[1]}
        line |= {"contender": contender, "runs": len(seconds), "median": statistics.median(microseconds)}
        line |= {"mean": statistics.mean(microseconds), "p99": microseconds[math.ceil(0.99 * len(seconds)) - 1]}
        print(json.dumps(line), flush=True)


def main(build: str, chosen: str = "") -> None:
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home)
        every = features(folder)
        cases = {
            size: wanted
            for size in SIZES
            if (wanted := [each for each in every if re.search(chosen, "websocket/{}/{}x{}".format(each.name, *size))])
        }
        if not cases:
            return
        with running_obs(Path(build), folder) as obs:
            slow: set[tuple[str, str]] = set()
            for size, wanted in cases.items():
                image = show_panorama(obs, folder, size)
                peer = measure(image, PEER, with_pictures=True)
                for feature in wanted:
                    for backend in backends_for(obs, size):
                        own = {"backend": backend, "output_width": size[0], "output_height": size[1]}
                        times = measure(image, replace(feature, settings=feature.settings | own),
                                        with_pictures=(feature.name, backend) not in slow)
                        report(feature.name, size, CONTENDERS[backend], times)
                        if statistics.median(times.get("picture", [0])) > SLOW_SECONDS:
                            slow.add((feature.name, backend))
                    report(feature.name, size, PEER.name, peer)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])

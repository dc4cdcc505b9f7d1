"""The filter in the OBS program, with obs-websocket, an RTMP server, the Move plugin and a keyboard."""
import itertools
import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from obs_program import Obs, Source, eventually
from outputs import recording, wait_for_output
from pictures import ENCODED, HEIGHT, VIEW, WIDTH, decode, difference, view


def test_websocket_creates_and_changes_the_filter(source: Source, lut: str) -> None:
    source.add_filter(**VIEW)
    source.wait_for_view()
    source.change(yaw=-120, lut_file=lut, lut_amount=0.6)
    source.wait_for_view(yaw=-120, amount=0.6)


def test_websocket_recalls_presets_by_name_and_number(source: Source) -> None:
    presets = dict(preset_1_stored=True, preset_1_yaw=70, preset_2_stored=True, preset_2_yaw=-150, preset_2_name="Door")
    source.add_filter(**VIEW, **presets, move_seconds=0.2)
    for preset, yaw in [("Door", -150), ("1", 70), (2, -150)]:
        source.change(recall_preset=preset)
        source.wait_for_view(yaw=yaw)


def test_a_recording_shows_the_filtered_scene(obs: Obs, source: Source, lut: str) -> None:
    source.add_filter(**VIEW, yaw=40, lut_file=lut)
    source.wait_for_view(yaw=40, amount=1)
    with recording(obs) as frames:
        pass
    assert len(frames) >= 15
    assert max(difference(frame, view(yaw=40, amount=1)) for frame in frames) < ENCODED


def test_an_rtmp_server_receives_the_filtered_scene(obs: Obs, source: Source, lut: str, tmp_path: Path) -> None:
    source.add_filter(**VIEW, yaw=180, lut_file=lut)
    source.wait_for_view(yaw=180, amount=1)
    server, received = "rtmp://127.0.0.1:1935/live", tmp_path / "received.flv"
    listen = ["ffmpeg", "-nostdin", "-v", "error", "-listen", "1", "-i", f"{server}/key", "-c", "copy", received]
    listener = subprocess.Popen(listen)
    try:

        def is_listening() -> None:
            assert subprocess.check_output(["ss", "-Hltn", "sport = 1935"])

        eventually(is_listening)
        service = dict(streamServiceType="rtmp_custom", streamServiceSettings={"server": server, "key": "key"})
        obs.call("SetStreamServiceSettings", **service)
        obs.call("StartStream")
        wait_for_output(obs, "GetStreamStatus", lambda status: status["outputTotalFrames"] > 60)
        obs.call("StopStream")
        listener.wait(60)
    finally:
        listener.kill()
    frames = decode(received)
    assert len(frames) >= 30
    assert max(difference(frame, view(yaw=180, amount=1)) for frame in frames) < ENCODED


def animate(obs: Obs, source: Source, key: str, target: float) -> list[np.ndarray]:
    """Records while a Move Value filter takes one setting to a target, at a steady speed."""
    linear, when_enabled = 0, 5
    switch = dict(sourceName=source.name, filterName="Move")
    source.add_filter("Move", "move_value_filter")
    obs.call("SetSourceFilterEnabled", **switch, filterEnabled=False)
    move = dict(filter="Tintwarp", setting_name=key, value_type=2, setting_float=target, custom_duration=True)
    move.update(duration=3000, easing_match=linear, start_trigger=when_enabled)
    obs.call("SetSourceFilterSettings", **switch, filterSettings=move)

    def has_arrived() -> None:
        assert source.settings()[key] == target

    with recording(obs) as frames:
        obs.call("SetSourceFilterEnabled", **switch, filterEnabled=True)
        eventually(has_arrived)
    return frames


def assert_glides(frames: list[np.ndarray], views: list[np.ndarray]) -> None:
    """Each frame is one of the views, and together they run from the first to the last with no step back."""
    sparse = np.array([one[::6, ::8] for one in views])
    places = [np.abs(sparse - frame[::6, ::8]).mean(axis=(1, 2, 3)).argmin() for frame in frames]
    assert max(difference(frame, views[place]) for frame, place in zip(frames, places)) < ENCODED
    assert places[0] <= 1 and places[-1] >= len(views) - 2, places
    assert min(np.diff(places)) >= -1, places
    assert len(set(places)) >= 12, places


def test_move_animates_yaw(obs: Obs, source: Source) -> None:
    source.add_filter(**VIEW, yaw=-45.0)
    source.wait_for_view(yaw=-45)
    assert_glides(animate(obs, source, "yaw", 45.0), [view(yaw=yaw) for yaw in range(-45, 46)])


def test_move_animates_the_amount(obs: Obs, source: Source, lut: str) -> None:
    source.add_filter(**VIEW, lut_file=lut, lut_amount=0.0)
    source.wait_for_view()
    assert_glides(animate(obs, source, "lut_amount", 1.0), [view(amount=part) for part in np.linspace(0, 1, 51)])


@contextmanager
def holding(key: str) -> Iterator[None]:
    subprocess.run(["xdotool", "keydown", key], check=True)
    try:
        yield
    finally:
        subprocess.run(["xdotool", "keyup", key], check=True)


def test_a_hotkey_and_the_pose_that_it_set_outlive_restarts(obs: Obs, source: Source) -> None:
    source.add_filter(**VIEW, preset_3_stored=True, preset_3_yaw=100, move_seconds=0.2)
    source.wait_for_view()

    # obs-websocket cannot bind a key, so this edits what the Hotkeys page would have saved.
    obs.stop()
    collection = json.loads(obs.scenes.read_text())
    (hotkeys,) = [saved["hotkeys"] for saved in collection["sources"] if saved["name"] == source.name]
    (name,) = [name for name in hotkeys if name.endswith(".preset_3")]
    hotkeys[name] = [{"key": "OBS_KEY_F7"}]
    obs.scenes.write_text(json.dumps(collection))
    obs.start()
    source.wait_for_view()
    with holding("F7"):
        source.wait_for_view(yaw=100)

    obs.stop()
    obs.start()
    source.wait_for_view(yaw=100)
    source.change(yaw=0)
    source.wait_for_view()
    with holding("F7"):
        source.wait_for_view(yaw=100)


def test_studio_mode_takes_a_scenes_filter_on_air_with_its_pose(obs: Obs, source: Source, lut: str) -> None:
    # The scene shows the whole panorama, and has the filter itself.
    item = dict(sceneName=source.scene, sceneItemId=1)
    obs.call("SetSceneItemTransform", **item, sceneItemTransform={"scaleX": WIDTH / 512, "scaleY": HEIGHT / 256})
    scene = Source(obs, source.scene, source.scene)
    presets = dict(preset_1_stored=True, preset_1_yaw=60, preset_2_stored=True, preset_2_yaw=-40)
    scene.add_filter(**VIEW, **presets, lut_file=lut, move_seconds=0, recall_preset="1")
    shots = {yaw: view(yaw=yaw, amount=1) for yaw in (60, -40)}
    scene.wait_for_picture(shots[60], ENCODED)
    obs.call("SetStudioModeEnabled", studioModeEnabled=True)
    try:
        with recording(obs) as frames:
            for _ in range(8):
                obs.call("TriggerStudioModeTransition")
                time.sleep(0.2)
            scene.change(recall_preset="2")
    finally:
        obs.call("SetStudioModeEnabled", studioModeEnabled=False)
    seen = [next((yaw for yaw, shot in shots.items() if difference(frame, shot) < ENCODED), None) for frame in frames]
    assert [yaw for yaw, _ in itertools.groupby(seen)] == [60, -40]

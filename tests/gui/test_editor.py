"""The editor in the OBS program, with a real pointer and keys. Each result is read from the programme's pixels."""
from pathlib import Path

import numpy as np

from editor_window import EditorWindow, Pixels, bounds, find_window, is_open, middle, near, xdotool
from obs_program import Obs, Source, eventually
from pictures import HEIGHT, WIDTH, centres, decode, write_image

GREY = (90, 90, 90)
HANDLE, CHOSEN = (51, 217, 255), (255, 217, 26)
SIZE = dict(output_width=WIDTH, output_height=HEIGHT)


class View(Source):
    """A view of a picture, alone on air."""

    def __init__(self, obs: Obs, name: str, pixels: np.ndarray, camera: dict | None = None, **settings: object) -> None:
        source = obs.show_image(f"{name} camera", write_image(obs.home / f"{name}.png", pixels))
        if camera:
            source.add_filter(**camera)
        super().__init__(obs, name, f"{name} scene")
        obs.call("CreateScene", sceneName=self.scene)
        obs.call("SetCurrentProgramScene", sceneName=self.scene)
        own = dict(camera=source.name, **SIZE, **settings)
        obs.call("CreateInput", sceneName=self.scene, inputName=name, inputKind="tintwarp_view", inputSettings=own)

    def settings(self) -> dict:
        return self.obs.call("GetInputSettings", inputName=self.name)["inputSettings"]

    def change(self, **settings: object) -> None:
        self.obs.call("SetInputSettings", inputName=self.name, inputSettings=settings)

    def remove(self) -> None:
        """The editor must close by itself."""
        self.obs.call("RemoveInput", inputName=self.name)
        wait_until_closed()


def wait_until_closed() -> None:
    def check() -> None:
        assert not is_open()

    eventually(check)


def plain(width: int, height: int) -> np.ndarray:
    return np.full((height, width, 3), GREY, float)


def spot_in(pixels: Pixels) -> np.ndarray:
    return middle(np.maximum(pixels[..., 0].astype(int) - 140, 0))


def picture_in(editor: EditorWindow) -> tuple[np.ndarray, np.ndarray]:
    """The corner and the size of a grey picture. The editor's lines may cover its outermost pixels."""
    left, top, width, height = eventually(lambda: bounds(near(editor.main_area(), GREY, 0)))
    return np.array([left, top]), np.array([width, height])


def test_a_shot_is_framed_and_stored(obs: Obs) -> None:
    x, y = np.meshgrid(centres(2048) * 180, centres(1024) * 90)
    panorama = plain(2048, 1024) + 165 * np.clip(2 - np.hypot(x - 10, y + 5) ** 2, 0, 1)[..., None]
    view = View(obs, "Shot", panorama, dict(source_projection="equirect"))
    editor = EditorWindow(obs, view.name)
    corner, size = picture_in(editor)
    start, end = np.round(eventually(lambda: spot_in(editor.main_area()))), corner + (300, 350)

    def expect_spot(place: np.ndarray) -> None:
        def check() -> None:
            assert np.hypot(*(spot_in(editor.main_area()) - place)) < 1
            on_air = (spot_in(view.screenshot()) + 0.5) / (WIDTH, HEIGHT)
            assert np.hypot(*(corner + on_air * size - 0.5 - place)) < 2

        eventually(check)

    editor.drag(start, end)
    expect_spot(end)
    editor.click(end, button=4)
    eventually(lambda: np.testing.assert_allclose(view.settings().get("zoom", 1), 2 ** (1 / 6), 1e-4))
    expect_spot(end)

    editor.control(0.85, 340)
    editor.control(0.5, 274)
    expect_spot(start)
    view.change(cut_to_preset=1)
    expect_spot(end)
    view.remove()


def test_a_board_is_squared_in_four_drags_and_no_handle_is_recorded(obs: Obs) -> None:
    # A board with a light top left quarter and a dark bottom right one, in perspective.
    to_picture = np.array([[0.75, -0.1, 0.2], [0.2, 0.7, 0.1], [0.25, -0.1, 1]])

    def board(u: np.ndarray, v: np.ndarray) -> np.ndarray:
        return np.where((u < 0.5) & (v < 0.5), 230, np.where((u > 0.5) & (v > 0.5), 20, 160))[..., None].repeat(3, -1)

    x, y = np.meshgrid((centres(1280) + 1) / 2, (centres(720) + 1) / 2)
    u, v, w = np.tensordot(np.linalg.inv(to_picture), [x, y, np.ones_like(x)], 1)
    on_board = (np.minimum(u / w, v / w) > 0) & (np.maximum(u / w, v / w) < 1)
    view = View(obs, "Board", np.where(on_board[..., None], board(u / w, v / w), plain(1280, 720)))
    obs.record_to_home()
    obs.call("StartRecord")
    editor = EditorWindow(obs, view.name)
    editor.tab(1)
    eventually(lambda: bounds(near(editor.main_area(), HANDLE)))
    corner, size = picture_in(editor)
    for unit in ((0, 0), (1, 0), (1, 1), (0, 1)):
        real = to_picture @ (*unit, 1)
        editor.drag(corner + size * unit, corner + size * real[:2] / real[2] - 0.5)

    def is_square() -> None:
        expected = board(*np.meshgrid((centres(WIDTH) + 1) / 2, (centres(HEIGHT) + 1) / 2))
        wrong = np.abs(view.screenshot() - expected).max(axis=-1) > 8
        wrong[:3] = wrong[-3:] = wrong[:, :3] = wrong[:, -3:] = False
        wrong[HEIGHT // 2 - 2 : HEIGHT // 2 + 2] = wrong[:, WIDTH // 2 - 2 : WIDTH // 2 + 2] = False
        assert not wrong.any()

    eventually(is_square)
    recording = Path(obs.call("StopRecord")["outputPath"])
    eventually(lambda: np.testing.assert_equal(obs.call("GetRecordStatus")["outputActive"], False))
    frames = decode(recording)
    # The picture is grey all through, and every handle has a colour.
    assert len(frames) > 10 and np.ptp(frames, axis=-1).max() < 12
    view.remove()


def test_a_curved_screen_is_fitted_and_undo_is_the_editors_own(obs: Obs) -> None:
    view = View(obs, "Curve", plain(WIDTH, HEIGHT))

    def is_stretched() -> None:
        transform = obs.call("GetSceneItemTransform", sceneName=view.scene, sceneItemId=1)["sceneItemTransform"]
        assert transform["boundsType"] == "OBS_BOUNDS_STRETCH"

    # Stretch to screen gives OBS something of its own to undo. The new item is selected.
    def stretch() -> None:
        xdotool("windowfocus", "--sync", find_window("^OBS .* Profile"), "key", "ctrl+s", "sleep", 0.3)
        is_stretched()

    eventually(stretch)
    editor = EditorWindow(obs, view.name)
    editor.tab(2)
    editor.control(0.75, 343)
    eventually(lambda: bounds(near(editor.main_area(), HANDLE)))
    corner, size = picture_in(editor)
    end = np.round(corner + size * (0.5, 0.2))
    editor.drag(corner + size * (0.5, 0), end)

    def expect_sag(pixels: float) -> None:
        def check() -> None:
            gap = (view.screenshot()[..., 0] < 45).sum(axis=0)
            assert np.abs(gap - pixels * (1 - centres(WIDTH) ** 2)).max() < 1.5

        eventually(check)

    expect_sag(0.2 * HEIGHT)
    eventually(lambda: np.testing.assert_array_less(np.hypot(*(middle(near(editor.main_area(), CHOSEN, 30)) - end)), 1))
    xdotool("key", "--repeat", 5, "Down")
    expect_sag(0.2 * HEIGHT + 5)
    for key, pixels in (("ctrl+z", 0.2 * HEIGHT), ("ctrl+z", 0), ("ctrl+shift+z", 0.2 * HEIGHT), ("ctrl+y", 0.2 * HEIGHT + 5)):
        xdotool("key", key)
        expect_sag(pixels)
    is_stretched()
    view.remove()


def test_switching_scene_collections_closes_the_editor(obs: Obs) -> None:
    view = View(obs, "Switch", plain(WIDTH, HEIGHT))
    # OBS 32.2.2 sometimes loses its place in the list of scenes while it clears them, even with no plugin installed.
    obs.call("CreateSceneItem", sceneName=view.scene, sourceName="Switch camera")
    for scene in obs.call("GetSceneList")["scenes"]:
        if scene["sceneName"] != view.scene:
            obs.call("RemoveScene", sceneName=scene["sceneName"])
    EditorWindow(obs, view.name)
    obs.call("CreateSceneCollection", sceneCollectionName="Other")
    wait_until_closed()
    obs.call("SetCurrentSceneCollection", sceneCollectionName="Untitled")


def test_quitting_with_the_editor_open(obs: Obs) -> None:
    view = View(obs, "Quit", plain(WIDTH, HEIGHT), zoom=2)
    editor = EditorWindow(obs, view.name)
    corner, _ = picture_in(editor)
    editor.drag(corner + (500, 200), corner + (400, 200))
    eventually(lambda: np.testing.assert_array_less(3, view.settings().get("yaw", 0)))
    yaw = view.settings()["yaw"]
    # The package tests' own stop would first empty the scenes, which closes the editor.
    Obs.stop(obs)
    obs.start()
    assert view.settings()["yaw"] == yaw

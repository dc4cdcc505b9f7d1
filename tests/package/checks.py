"""What every installed copy must do in a running OBS."""
import re
from pathlib import Path

import numpy as np

from obs_program import Obs, eventually
from packages import VERSION
from pictures import (HEIGHT, LOSSLESS, VIEW, WIDTH, centres, colour_towards, view, write_image, write_lut,
                      write_panorama)

# write_lut's LUT again, as a CLF with SMPTE's namespace.
CLF = """<?xml version="1.0" encoding="UTF-8"?>
<ProcessList xmlns="http://www.smpte-ra.org/ns/2136-1/2024" compCLFversion="3.0" id="channels">
  <Matrix inBitDepth="32f" outBitDepth="32f"><Array dim="3 3">0 0 1  1 0 0  0 1 0</Array></Matrix>
</ProcessList>
"""
# A camera with no distortion whose picture is `view()`: 90 degrees across.
CAMERA = dict(fx=WIDTH / 2, fy=WIDTH / 2, cx=(WIDTH - 1) / 2, cy=(HEIGHT - 1) / 2, k1=0, k2=0, p1=0, p2=0, k3=0,
              image_width=WIDTH, image_height=HEIGHT)
JPEG_ERROR = 3


def write_luts(folder: Path) -> list[Path]:
    """write_lut's LUT, once for each library that reads LUTs."""
    blue, green, red = np.meshgrid(*[np.linspace(0, 255, 64)] * 3, indexing="ij")
    hald = np.stack([blue, red, green], axis=-1).reshape(512, 512, 3)
    (folder / "channels.clf").write_text(CLF)
    return [folder / "channels.clf", *(write_image(folder / f"hald.{kind}", hald) for kind in ("png", "tif", "jpg"))]


def write_lenses(folder: Path) -> list[Path]:
    """CAMERA, once for each library that reads lenses."""
    (folder / "lens.yaml").write_text("".join(f"{key}: {value}\n" for key, value in CAMERA.items()))
    elements = "".join(f"<{key}>{value}</{key}>" for key, value in CAMERA.items())
    (folder / "lens.xml").write_text(f"<camera>{elements}</camera>")
    np.savez_compressed(folder / "lens.npz", **CAMERA)
    return [folder / f"lens.{kind}" for kind in ("yaml", "xml", "npz")]


def assert_loaded_once(log: str) -> None:
    assert log.count(f"[tintwarp] version {VERSION} loaded") == 1
    assert "text for module: 'tintwarp" not in log, "OBS did not find the locale"


def assert_grades_and_reframes(obs: Obs) -> None:
    source = obs.show_image("Panorama", write_panorama(obs.home / "panorama.png"))
    source.add_filter(**VIEW)
    source.wait_for_view()
    lut = write_lut(obs.home / "channels.cube")
    for backend, yaw in (("cpu", 60), ("shader", -120)):
        source.change(backend=backend, yaw=yaw, lut_file="")
        source.wait_for_view(yaw=yaw)
        source.change(lut_file=lut)
        source.wait_for_view(yaw=yaw, amount=1)

    def is_monochrome() -> None:
        assert np.ptp(source.screenshot(), axis=-1).max() <= 1

    source.change(lut_file="bundled:monochrome.cube")
    eventually(is_monochrome)


def assert_bundled_libraries_read_files(obs: Obs) -> None:
    source = obs.show_image("Flat", write_image(obs.home / "flat.png", view()))

    def try_settings(expected: np.ndarray, tolerance: float = LOSSLESS, **settings: object) -> None:
        source.add_filter(**settings)
        source.wait_for_picture(expected, tolerance)
        obs.call("RemoveSourceFilter", sourceName=source.name, filterName="Tintwarp")
        source.wait_for_view()

    luts = write_luts(obs.home)
    for lut in luts:
        try_settings(view(amount=1), JPEG_ERROR if lut.suffix == ".jpg" else LOSSLESS, lut_file=str(lut))

    x, y = np.meshgrid(centres(WIDTH), centres(HEIGHT))
    mirror = write_image(obs.home / "mirror.exr", np.stack([(1 - x) / 2, (1 - y) / 2, 0 * x], axis=-1))
    try_settings(view()[:, ::-1], warp_file=str(mirror))

    # Half as wide a view as the camera's.
    x, y = x / 2, y / 2 * HEIGHT / WIDTH
    zoomed = colour_towards(np.arctan(x), np.arctan2(-y, np.hypot(x, 1)))
    zoom = dict(source_projection="lens_file", view_projection="flat", fit="manual",
                view_fov=2 * np.degrees(np.arctan(0.5)))
    lenses = write_lenses(obs.home)
    for lens in lenses:
        try_settings(zoomed, lens_file=str(lens), **zoom)

    # A library reports damage with an exception or a long jump, which has to find its way back into the module.
    for key, files in (("lut_file", luts), ("warp_file", [mirror]), ("lens_file", lenses)):
        for file in files:
            damaged = file.with_stem("damaged")
            damaged.write_bytes(b"{ [" if file.suffix == ".yaml" else file.read_bytes()[: file.stat().st_size // 2])
            source.add_filter(damaged.name, **{key: str(damaged)}, **zoom if key == "lens_file" else {})

            def is_reported() -> None:
                assert re.search(rf"on 'Flat': {damaged.name}: .*(cut off|unclosed|Premature end)", obs.log())

            eventually(is_reported)

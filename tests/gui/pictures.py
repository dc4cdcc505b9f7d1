"""A panorama whose colour is a formula of direction, so that any view of it has a closed form."""
import subprocess
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 320, 180
VIEW = {"source_projection": "equirect", "view_projection": "flat", "view_fov": 90}

# The mean errors that are allowed, in 8-bit codes. One degree of yaw is worth 0.7.
LOSSLESS, ENCODED = 0.5, 2


def colour_towards(longitude: np.ndarray, latitude: np.ndarray) -> np.ndarray:
    level = np.cos(latitude)
    return 128 + 100 * np.stack([level * np.sin(longitude), np.sin(2 * latitude), level * np.cos(longitude)], axis=-1)


def centres(count: int) -> np.ndarray:
    return (2 * np.arange(count) + 1) / count - 1


def write_image(path: Path, pixels: np.ndarray) -> Path:
    """From 8-bit codes; an EXR from floats."""
    height, width, _ = pixels.shape
    if path.suffix == ".exr":
        layout, data = "gbrpf32le", pixels.transpose(2, 0, 1)[[1, 2, 0]].astype("<f4")
    else:
        layout, data = "rgb24", pixels.round().astype(np.uint8)
    command = ["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", layout, "-s", f"{width}x{height}", "-i", "-"]
    subprocess.run([*command, "-q:v", "1", path], input=data.tobytes(), check=True)
    return path


def write_panorama(path: Path) -> Path:
    return write_image(path, colour_towards(*np.meshgrid(centres(512) * np.pi, centres(256) * -np.pi / 2)))


def write_lut(path: Path, points: int = 2) -> str:
    """Moves each channel to the next: red gets blue's value."""
    levels = np.linspace(0, 1, points)
    rows = "".join(f"{b:g} {r:g} {g:g}\n" for b in levels for g in levels for r in levels)
    path.write_text(f"LUT_3D_SIZE {points}\n{rows}")
    return str(path)


def view(yaw: float = 0, amount: float = 0) -> np.ndarray:
    """What VIEW shows, with that much of write_lut's LUT."""
    x, y = np.meshgrid(centres(WIDTH), centres(HEIGHT) * HEIGHT / WIDTH)
    plain = colour_towards(np.arctan(x) + np.radians(yaw), np.arctan2(-y, np.hypot(x, 1)))
    return plain + amount * (np.roll(plain, 1, axis=-1) - plain)


def decode(path: str | Path, data: bytes | None = None) -> np.ndarray:
    """Every frame of a picture or a video of the canvas's size."""
    command = ["ffmpeg", "-v", "error", "-i", path, "-vsync", "0", "-sws_flags", "accurate_rnd+full_chroma_int"]
    command += ["-pix_fmt", "rgb24", "-f", "rawvideo", "-"]
    pixels = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    assert len(pixels) % (WIDTH * HEIGHT * 3) == 0
    return np.frombuffer(pixels, np.uint8).reshape(-1, HEIGHT, WIDTH, 3)


def difference(frame: np.ndarray, expected: np.ndarray) -> float:
    """In 8-bit codes, on average."""
    return np.abs(frame - expected).mean()

"""A panorama whose colour is a formula of direction, so that any view of it has a closed form."""
import subprocess

import numpy as np

WIDTH, HEIGHT = 320, 180
VIEW = {"source_projection": "equirect", "view_projection": "flat", "view_fov": 90}

# The mean errors that are allowed, in 8-bit codes. One degree of yaw is worth 0.7.
LOSSLESS, ENCODED = 0.5, 2


def colour_towards(longitude, latitude):
    level = np.cos(latitude)
    return 128 + 100 * np.stack([level * np.sin(longitude), np.sin(2 * latitude), level * np.cos(longitude)], axis=-1)


def centres(count):
    return (2 * np.arange(count) + 1) / count - 1


def write_panorama(path):
    pixels = colour_towards(*np.meshgrid(centres(512) * np.pi, centres(256) * -np.pi / 2))
    command = ["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "512x256", "-i", "-", path]
    subprocess.run(command, input=pixels.round().astype(np.uint8).tobytes(), check=True)
    return path


def write_lut(path):
    """Moves each channel to the next: red gets blue's value."""
    path.write_text("LUT_3D_SIZE 2\n" + "".join(f"{b} {r} {g}\n" for b in (0, 1) for g in (0, 1) for r in (0, 1)))
    return str(path)


def view(yaw=0, amount=0):
    """What VIEW shows, with that much of write_lut's LUT."""
    x, y = np.meshgrid(centres(WIDTH), centres(HEIGHT) * HEIGHT / WIDTH)
    plain = colour_towards(np.arctan(x) + np.radians(yaw), np.arctan2(-y, np.hypot(x, 1)))
    return plain + amount * (np.roll(plain, 1, axis=-1) - plain)


def decode(path, data=None):
    """Every frame of a picture or a video of the canvas's size."""
    command = ["ffmpeg", "-v", "error", "-i", path, "-vsync", "0", "-sws_flags", "accurate_rnd+full_chroma_int"]
    command += ["-pix_fmt", "rgb24", "-f", "rawvideo", "-"]
    pixels = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout
    assert len(pixels) % (WIDTH * HEIGHT * 3) == 0
    return np.frombuffer(pixels, np.uint8).reshape(-1, HEIGHT, WIDTH, 3)


def difference(frame, expected):
    """In 8-bit codes, on average."""
    return np.abs(frame - expected).mean()

"""Random colors and prints for synthetic face masks. Textures are uint8 RGB."""

from collections.abc import Sequence

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array

#: The first five occur in surgical masks.
COMMON_MASK_COLORS = ((150, 195, 225), (105, 175, 225), (130, 200, 190), (232, 233, 236), (24, 24, 28), (35, 42, 72))
PROCEDURAL_PATTERNS = ("stripes", "checks", "dots", "blotches", "text")
#: With photos of fabric to choose from, four prints in nine are one of those.
PATTERNS_WITH_PHOTOS = (*PROCEDURAL_PATTERNS, *["photo"] * 4)
MAX_DOT_COUNT = 250


def sample_smooth_noise(
    rng: np.random.Generator, shape: tuple[int, ...], row_count: int, column_count: int | None = None
) -> Array:
    """Returns float32 noise of the height and width in `shape`: a standard normal grid, enlarged bicubically."""
    grid = rng.standard_normal((row_count, column_count or row_count), np.float32)
    return cv2.resize(grid, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def sample_fabric_color(rng: np.random.Generator) -> Array:
    """Returns a float RGB color: near a common one, or arbitrary. It may lie outside [0, 255]."""
    if rng.random() < 0.55:
        common_color = COMMON_MASK_COLORS[rng.integers(len(COMMON_MASK_COLORS))]
        return np.clip(common_color + rng.normal(0, 7, 3), 0, 255)
    gray = rng.uniform(0, 255)
    chroma = rng.uniform(0, 255, 3) - 128
    return gray + chroma * rng.uniform(0.1, 1)


def create_plain_texture(shape: tuple[int, ...], color: Array) -> Array:
    """Returns a texture of one `color`, with the height and width in `shape`."""
    return cv2.merge([np.full(shape[:2], intensity, np.uint8) for intensity in np.clip(color, 0, 255)])


def draw_stripes(texture: Array, colors: list[list[float]], pitch: int, is_checked: bool) -> None:
    """Draws horizontal lines `pitch` pixels apart on `texture`, and also vertical ones if `is_checked`."""
    height, width = texture.shape[:2]
    for index, offset in enumerate(range(0, max(height, width), pitch)):
        color = colors[index % len(colors)]
        cv2.line(texture, (0, offset), (width, offset), color, max(1, pitch // 3))
        if is_checked:
            cv2.line(texture, (offset, 0), (offset, height), color, max(1, pitch // 4))


def draw_dots(texture: Array, colors: list[list[float]], pitch: int, rng: np.random.Generator) -> None:
    """Draws random dots on `texture`, about `pitch` pixels apart."""
    height, width = texture.shape[:2]
    dot_count = min(MAX_DOT_COUNT, (width // pitch) ** 2)
    for index, (x, y) in enumerate(rng.uniform(0, (width, height), (dot_count, 2))):
        cv2.circle(texture, (int(x), int(y)), max(1, pitch // 3), colors[index % len(colors)], -1, cv2.LINE_AA)


def draw_text(texture: Array, color: list[float], rng: np.random.Generator) -> None:
    """Draws a few random digits and capitals near the middle of `texture`."""
    height, width = texture.shape[:2]
    character_count = rng.integers(2, 8)
    text = "".join(map(chr, rng.integers(ord("0"), ord("Z") + 1, character_count)))
    left = int(width * rng.uniform(0.2, 0.5))
    baseline = int(height * rng.uniform(0.45, 0.7))
    font = int(rng.integers(5))
    font_scale = width * rng.uniform(0.002, 0.007)
    cv2.putText(texture, text, (left, baseline), font, font_scale, color, 2, cv2.LINE_AA)


def sample_printed_texture(rng: np.random.Generator, shape: tuple[int, ...], prints: Sequence[Array] = ()) -> Array:
    """Returns a rotated procedural pattern, or a part of one of the photos `prints`, with the size in `shape`."""
    height, width = shape[:2]
    texture = create_plain_texture(shape, sample_fabric_color(rng))
    colors = [sample_fabric_color(rng).tolist() for _ in range(rng.integers(1, 4))]
    pitch = max(3, int(width * rng.uniform(0.025, 0.14)))
    patterns = PATTERNS_WITH_PHOTOS if prints else PROCEDURAL_PATTERNS
    pattern = patterns[rng.integers(len(patterns))]
    zoom = 1.0
    if pattern in ("stripes", "checks"):
        draw_stripes(texture, colors, pitch, is_checked=pattern == "checks")
    elif pattern == "dots":
        draw_dots(texture, colors, pitch, rng)
    elif pattern == "blotches":
        for color in colors:
            texture[sample_smooth_noise(rng, shape, width // pitch + 2) > 0.5] = np.clip(color, 0, 255)
    elif pattern == "text":
        for color in colors:
            draw_text(texture, color, rng)
    else:
        photo = prints[int(rng.integers(len(prints)))]
        texture = photo[..., rng.permutation(3)]
        zoom = width / texture.shape[1] * rng.uniform(0.5, 1.8)
    degrees = rng.normal(0, 10 if pattern == "text" else 50)
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom)
    return cv2.warpAffine(texture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)

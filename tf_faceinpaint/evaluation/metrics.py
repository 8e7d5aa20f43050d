"""Numbers for one 8-bit picture against the truth, and for two sets of features."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array

WINDOW = 7
KID_SUBSET, KID_SUBSETS = 1000, 20


def decibels(squared_error: float) -> float:
    """100 for equal pictures."""
    return float(10 * np.log10(255**2 / max(squared_error, 255**2 / 1e10)))


def similarity_map(a: Array, b: Array) -> Array:
    """SSIM (Wang et al., 2004) at each pixel, with scikit-image's defaults: a flat window and sample variances."""
    mean_a, mean_b, aa, bb, ab = (
        cv2.blur(x, (WINDOW, WINDOW), borderType=cv2.BORDER_REFLECT) for x in (a, b, a * a, b * b, a * b)
    )
    unbiased, c1, c2 = WINDOW**2 / (WINDOW**2 - 1), (0.01 * 255) ** 2, (0.03 * 255) ** 2
    squares, product = mean_a**2 + mean_b**2, mean_a * mean_b
    structure = (2 * unbiased * (ab - product) + c2) / (unbiased * (aa + bb - squares) + c2)
    return np.asarray((2 * product + c1) / (squares + c1) * structure)


def edge_strength(picture: Array, hole: Array) -> float:
    """Well inside the hole, after a 1 px blur that discounts noise."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32)
    inner = cv2.erode(hole.astype(np.uint8), np.ones((9, 9), np.uint8))
    return cv2.mean(np.abs(cv2.Laplacian(cv2.GaussianBlur(grey, (0, 0), 1), -1)), inner)[0]


def pixel_scores(truth: Array, filled: Array, hole: Array) -> dict[str, float]:
    """L1 is on a scale of 0 to 1. A hole that is thin or flat has no sharpness."""
    a, b, inside, rim = truth.astype(np.float64), filled.astype(np.float64), hole > 0, WINDOW // 2
    error, similar = np.abs(a - b), similarity_map(a, b)
    scores: dict[str, float] = {}
    parts = ("", error, similar[rim:-rim, rim:-rim]), (" in hole", error[inside], similar[inside])
    for suffix, errors, values in parts:
        scores |= {f"L1{suffix}": errors.mean() / 255, f"PSNR{suffix}": decibels(np.square(errors).mean())}
        scores[f"SSIM{suffix}"] = values.mean()
    if real := edge_strength(truth, hole):
        scores["sharpness"] = edge_strength(filled, hole) / real
    return {name: float(value) for name, value in scores.items()}


def frechet_distance(a: Array, b: Array) -> float:
    """FID (Heusel et al., 2017) of two sets of rows. With C = R'R, the root's trace is a sum of singular values."""
    first, second = (np.linalg.qr((x - x.mean(0, np.float64)) / np.sqrt(len(x) - 1)).R for x in (a, b))
    shared = np.linalg.svd(first @ second.T, compute_uv=False).sum()
    apart = np.square(a.mean(0, np.float64) - b.mean(0, np.float64)).sum()
    return float(apart + np.square(first).sum() + np.square(second).sum() - 2 * shared)


def kernel_distance(a: Array, b: Array) -> float:
    """KID (Binkowski et al., 2018) of paired rows. No fill is compared with its own truth, which shares pixels."""
    rng, estimates = np.random.default_rng(0), []
    for _ in range(KID_SUBSETS if len(a) > KID_SUBSET else 1):
        rows = rng.permutation(len(a))[:KID_SUBSET]
        x, y = a[rows].astype(np.float64), b[rows].astype(np.float64)
        xx, yy, xy = ((p @ q.T / a.shape[1] + 1) ** 3 for p, q in ((x, x), (y, y), (x, y)))
        estimates.append((xx + yy - 2 * xy)[~np.eye(len(rows), dtype=bool)].mean())
    return float(np.mean(estimates))

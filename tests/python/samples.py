"""Seeded inputs of the estimators' tests."""

from pathlib import Path

import numpy as np
import pandas as pd

TESTING_DATA = Path(__file__).resolve().parents[2] / "testing_data"


def half_pipe(count=600, seed=0):
    """Points on three quarters of a cylinder, and their places on the flat sheet."""
    flat = np.random.default_rng(seed).uniform(0, [4.7, 2], (count, 2))
    return np.c_[np.cos(flat[:, 0]), flat[:, 1], np.sin(flat[:, 0])], flat


def dome(count=3000, seed=0):
    """Points on most of a sphere, which lies flat only as a surface with triangles."""
    points = np.random.default_rng(seed).standard_normal((count, 3))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def blobs(count=240, seed=0):
    """Three clusters in six columns, and the cluster of each row."""
    classes = np.arange(count) % 3
    return 9 * np.eye(6)[classes] + np.random.default_rng(seed).standard_normal((count, 6)), classes


def animals():
    """An identifier, and four columns in different units, with gaps."""
    return pd.read_csv(TESTING_DATA / "animals.csv")

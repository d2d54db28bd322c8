"""Noisy peaks, each with its own place and width."""

import numpy as np


def make(rows: int, columns: int) -> np.ndarray:
    random = np.random.default_rng(0)
    place, width = random.uniform([0.3, 0.15], [0.7, 0.3], (rows, 2)).T[:, :, None]
    return random.normal(np.exp(-((np.linspace(0, 1, columns) - place) / width) ** 2), 0.002)


def save(path: str, rows: int, columns: int) -> None:
    np.savetxt(path, make(rows, columns), "%.5f", ",", comments="",
               header=",".join(f"Band{column}" for column in range(columns)))

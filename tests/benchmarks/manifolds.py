"""Manifolds of known dimension, after Hein and Audibert (2005) and Campadelli et al. (2015)."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

TURN = 2 * np.pi


def sphere(rng: Generator, count: int, dimension: int) -> np.ndarray:
    points = rng.standard_normal((count, dimension + 1))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def cube_surface(rng: Generator, count: int, dimension: int) -> np.ndarray:
    points = rng.random((count, dimension + 1))
    points[np.arange(count), rng.integers(0, dimension + 1, count)] = rng.integers(0, 2, count)
    return points


def whorls(rng: Generator, count: int, dimension: int, copies: int) -> np.ndarray:
    """Each factor is the angle of one disc and the radius of the next."""
    angles = rng.random((count, dimension))
    radii = np.roll(angles, -1, axis=1)
    return np.tile(np.c_[radii * np.cos(TURN * angles), radii * np.sin(TURN * angles)], copies)


def tangents(rng: Generator, count: int, dimension: int) -> np.ndarray:
    x = rng.random((count, dimension))
    return np.tile(np.c_[np.tan(x * np.cos(x[:, ::-1])), np.arctan(x[:, ::-1] * np.sin(x))], 2)


def paraboloid(rng: Generator, count: int, dimension: int) -> np.ndarray:
    """Over factors of a Burr distribution."""
    waits = rng.exponential(1, (count, dimension + 1))
    x = 1 / (1 + waits[:, 1:] / waits[:, :1])
    x = np.c_[x, (x**2).sum(axis=1)]
    return np.c_[x, np.sin(x), x**2]


def beta(rng: Generator, count: int, dimension: int) -> np.ndarray:
    x = rng.beta(10, 0.5, (count, dimension))
    return np.tile(np.c_[x * np.sin(np.cos(TURN * x)), x * np.cos(np.sin(TURN * x))], 2)


def standard_set(rng: Generator, count: int = 2500) -> Iterator[tuple[str, int, np.ndarray]]:
    """Yields the name, dimension and samples of 24 manifolds."""
    a, b, c, d = rng.random((4, count))
    yield "sphere 10", 10, sphere(rng, count, 10)
    yield "affine 3", 3, np.c_[a, b, c] @ rng.standard_normal((3, 5))
    yield "concentrated 4", 4, np.c_[
        b**2 * np.cos(TURN * a), c**2 * np.sin(TURN * a), b + c + (b - d)**2,
        b - 2 * c + (a - d)**2, -b - 2 * c + (c - d)**2, a**2 - b**2 + c**2 - d**2]
    for dimension, copies in ((4, 1), (6, 3), (12, 3)):
        yield f"whorls {dimension}", dimension, whorls(rng, count, dimension, copies)
    t = TURN * a
    yield "helix", 1, np.c_[(2 + np.cos(8 * t)) * np.cos(t), (2 + np.cos(8 * t)) * np.sin(t),
                            np.sin(8 * t)]
    yield "helicoid", 2, 5 * TURN * np.c_[b * np.cos(5 * t), b * np.sin(5 * t), a / 2]
    turn = 0.75 * TURN * (1 + 2 * a)
    yield "roll", 2, np.c_[turn * np.cos(turn), 21 * b, turn * np.sin(turn)]
    yield "affine 20", 20, rng.random((count, 20))
    for dimension in (10, 17, 24, 70):
        yield f"cube surface {dimension}", dimension, cube_surface(rng, count, dimension)
    radius = 1 + (b - 0.5) * np.cos(5 * t)
    yield "Moebius band", 2, np.c_[radius * np.cos(t), radius * np.sin(t),
                                   (b - 0.5) * np.sin(5 * t)]
    yield "bell 20", 20, rng.standard_normal((count, 20))
    turn = 1.5 * TURN * (a - 0.5)
    yield "S surface", 2, np.c_[np.sin(turn), 2 * b, np.sign(turn) * (np.cos(turn) - 1)]
    yield "spiral", 1, np.c_[100 * np.cos(5 * t), 100 * np.sin(5 * t), 5 * t, np.zeros((count, 10))]
    yield "beta 10", 10, beta(rng, count, 10)
    for dimension in (18, 24):
        yield f"tangents {dimension}", dimension, tangents(rng, count, dimension)
    for dimension in (3, 6, 9):
        yield f"paraboloid {dimension}", dimension, paraboloid(rng, count, dimension)


def warped(rng: Generator, factors: np.ndarray, columns: int = 80) -> np.ndarray:
    """A smooth random image of the factors."""
    waves = rng.standard_normal((factors.shape[1], columns)) / np.sqrt(factors.shape[1])
    return np.sin(factors @ waves + rng.uniform(0, TURN, columns))


def with_noise(rng: Generator, samples: np.ndarray, share: float) -> np.ndarray:
    """Adds white noise whose length is a share of the samples' RMS radius."""
    return samples + rng.normal(0, share * np.sqrt(samples.var(axis=0).mean()), samples.shape)

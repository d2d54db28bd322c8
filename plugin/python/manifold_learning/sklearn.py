"""The plugin's two embeddings as scikit-learn estimators. docs/python.md describes them."""

from __future__ import annotations

from numbers import Real
from typing import Any

from sklearn.utils._param_validation import Interval, StrOptions

from . import _core
from ._estimator import Embedding, ManifoldWarning, Verdict, counts_from
from ._validation import classes_of

__all__ = ["ManifoldDeformation", "ManifoldWarning", "StochasticNeighborProjection", "Verdict"]

_DEFAULTS = _core.ProjectionOptions()


class ManifoldDeformation(Embedding):
    """Unfolds the samples at their true scale, and finds their dimension.

    Parameters
    ----------
    n_components : int or None
        The number of coordinates, up to 24. None uses the estimated dimension.
    n_neighbors : int or None
        Up to 256. None chooses from the data.
    metric : "euclidean", "cosine" or "precomputed"
    standardize : "auto" or bool
        "auto" scales the features if their names or values show different units.
    max_iter : int
    n_jobs : int or None
        The number of threads; -1 is all. It does not change the result.

    Attributes
    ----------
    embedding_ : ndarray
        The coordinates of the fitted rows; NaN for a row with too many gaps.
    dimension_ : int
    verdict_ : Verdict
    summary_ : str
        The dimension, and how far to trust the map.
    """

    def __init__(self, n_components: int | None = None, *, n_neighbors: int | None = None,
                 metric: str = "euclidean", standardize: str | bool = "auto",
                 max_iter: int = _DEFAULTS.maximum_iterations, n_jobs: int | None = -1) -> None:
        self.n_components = n_components
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.standardize = standardize
        self.max_iter = max_iter
        self.n_jobs = n_jobs

    def _solve(self, request: Any, y: Any, rows: int) -> Any:
        return _core.deform(request, self._with_shared(_core.DeformationOptions()))


class StochasticNeighborProjection(Embedding):
    """Learns a map that keeps neighbours together and shows the clusters.

    The labels `y`, if given, draw each class together. None and NaN are unlabelled. The
    parameters and attributes are those of ManifoldDeformation, and these:

    Parameters
    ----------
    method : "kmsnp2", "kmsnp1" or "msnp"
        Two kernel maps, of which the second is smoother, and a linear one.
    kernel : "auto", "local", "gaussian", "linear" or "polynomial"
    kernel_width, perplexity : float or None
        None chooses from the data.
    degree : int
        Of the polynomial kernel.
    regularization : float
        Multiplies the penalty on a rough map.
    n_landmarks : int
        All but the local kernel learn on at most this many samples.

    Attributes
    ----------
    cluster_labels_ : ndarray
        The cluster of each fitted row, the largest first. It ignores `y`.
    recognition_rate_ : float or None
        With labels, the share of held-out samples whose class the map gives away.
    """

    _parameter_constraints = {
        **Embedding._parameter_constraints,
        "method": [StrOptions(set(_core.Method.__members__))],
        "kernel": [StrOptions({"auto", *_core.Kernel.__members__})],
        "kernel_width": [Interval(Real, 0, None, closed="left"), None],
        "degree": [counts_from(1)],
        "perplexity": [Interval(Real, 0, None, closed="left"), None],
        "regularization": [Interval(Real, 0, None, closed="left")],
        "n_landmarks": [counts_from(1)],
    }

    def __init__(self, n_components: int | None = 2, *, method: str = _DEFAULTS.method.name,
                 kernel: str = "auto", kernel_width: float | None = None,
                 degree: int = _DEFAULTS.degree, perplexity: float | None = None,
                 regularization: float = _DEFAULTS.regularization,
                 n_landmarks: int = _DEFAULTS.landmark_count, n_neighbors: int | None = None,
                 metric: str = "euclidean", standardize: str | bool = "auto",
                 max_iter: int = _DEFAULTS.maximum_iterations, n_jobs: int | None = -1) -> None:
        self.n_components = n_components
        self.method = method
        self.kernel = kernel
        self.kernel_width = kernel_width
        self.degree = degree
        self.perplexity = perplexity
        self.regularization = regularization
        self.n_landmarks = n_landmarks
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.standardize = standardize
        self.max_iter = max_iter
        self.n_jobs = n_jobs

    def _solve(self, request: Any, y: Any, rows: int) -> Any:
        options = self._with_shared(_core.ProjectionOptions())
        options.method = _core.Method.__members__[self.method]
        options.kernel = _core.Kernel.__members__.get(self.kernel)
        options.kernel_width = self.kernel_width or 0
        options.degree = self.degree
        options.perplexity = self.perplexity or 0
        options.regularization = self.regularization
        options.landmark_count = self.n_landmarks
        return _core.project(request, options, classes_of(y, rows))

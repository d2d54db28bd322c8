"""Turns what scikit-learn's users pass into what the core takes."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import validation

Array = NDArray[Any]

# The core reads both types as they lie, and judges gaps and infinite values itself.
_AS_THEY_ARE: dict[str, Any] = {"dtype": (np.float64, np.float32)}
# scikit-learn 1.6 moved the one and renamed the other.
if hasattr(validation, "validate_data"):
    _validate_data = validation.validate_data
    _AS_THEY_ARE["ensure_all_finite"] = False
else:
    _validate_data = BaseEstimator._validate_data
    _AS_THEY_ARE["force_all_finite"] = False


def _mask_as_gaps(X: Any) -> Any:
    """scikit-learn would take the values under a mask."""
    return np.where(X.mask, np.nan, X.data) if isinstance(X, np.ma.MaskedArray) else X


def features_of(estimator: BaseEstimator, X: ArrayLike, reset: bool) -> Array:
    """Checks the columns against those of the fit or, with `reset`, records them."""
    return _validate_data(estimator, _mask_as_gaps(X), reset=reset, **_AS_THEY_ARE)


def coordinates_of(X: ArrayLike) -> Array:
    return validation.check_array(_mask_as_gaps(X), **_AS_THEY_ARE)


def classes_of(y: Any, rows: int) -> Array:
    """A number for each class, and NaN for a row without one. Empty without labels."""
    if y is None:
        return np.empty(0)
    labels = np.array(y, dtype=object)
    # pandas has a gap of its own, which is neither None nor NaN.
    if hasattr(y, "isna"):
        labels[np.asarray(y.isna())] = None
    if isinstance(y, np.ma.MaskedArray):
        labels[np.ma.getmaskarray(y)] = None
    labels = validation.column_or_1d(labels, warn=True)
    if len(labels) != rows:
        raise ValueError(f"y has {len(labels)} labels, but X has {rows} samples.")
    numbers: dict[Any, int] = {}
    return np.array([math.nan if label is None or (isinstance(label, Real) and math.isnan(label))
                     else numbers.setdefault(label, len(numbers)) for label in labels], dtype=float)

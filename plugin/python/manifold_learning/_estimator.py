"""What the two estimators share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.validation import _check_feature_names_in, check_is_fitted

from . import _core
from ._validation import Array, coordinates_of, features_of

Self = TypeVar("Self", bound="Embedding")

# The core's messages name the properties of the filters' panels.
_PARAMETERS = {
    "Output Dimension": "n_components",
    "Number Of Neighbors": "n_neighbors",
    "Maximum Iterations": "max_iter",
    "Number Of Landmarks": "n_landmarks",
    "Kernel Width": "kernel_width",
    "Standardize to On": "standardize to True",
    "to Off": "to False",
}


class ManifoldWarning(UserWarning):
    """A reason to doubt a result."""

    __module__ = "manifold_learning.sklearn"


class Verdict(NamedTuple):
    """Whether to trust a map, and the three faults that can ruin one."""

    is_sound: bool
    overlap: float
    tears: float
    strain: float


# Pickles name the public module.
Verdict.__module__ = "manifold_learning.sklearn"


def counts_from(least: int) -> Interval:
    """The whole numbers that the core can be given. It checks its own limits."""
    return Interval(Integral, least, np.iinfo(np.intc).max, closed="both")


def _reworded(message: str) -> str:
    for label, parameter in _PARAMETERS.items():
        message = message.replace(label, parameter)
    return message


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(_reworded(message), ManifoldWarning, stacklevel=3)


@contextmanager
def _as_value_errors() -> Iterator[None]:
    try:
        yield
    except _core.InputError as error:
        raise ValueError(_reworded(str(error))) from None


class _Mappers:
    """Maps rows with a model, and keeps the search structures of each direction."""

    def __init__(self, model: dict[str, Any]) -> None:
        self._model = model
        self._built: dict[Any, Any] = {}

    def map(self, rows: Array, direction: Any, threads: int) -> tuple[Array, list[str]]:
        with _as_value_errors():
            if direction not in self._built:
                self._built[direction] = _core.Mapper(self._model, direction, threads)
            return self._built[direction].map(rows, threads)

    def __reduce__(self) -> tuple[Any, ...]:
        """Nothing is stored: a copy of the estimator builds its own."""
        return dict, ()


class Embedding(TransformerMixin, BaseEstimator):
    """An estimator whose fit is a model of the core."""

    _parameter_constraints: dict[str, list[Any]] = {
        "n_components": [counts_from(1), None],
        "n_neighbors": [counts_from(1), None],
        "metric": [StrOptions(set(_core.Metric.__members__))],
        "standardize": [StrOptions({"auto"}), "boolean"],
        "max_iter": [counts_from(1)],
        "n_jobs": [Integral, None],
    }

    def _solve(self, request: Any, y: Any, rows: int) -> Any:
        """Returns the model, the attributes and the warnings."""
        raise NotImplementedError

    def _with_shared(self, options: Any) -> Any:
        options.distance.metric = _core.Metric.__members__[self.metric]
        options.distance.standardize = self.standardize != "auto" and bool(self.standardize)
        options.output_dimension = self.n_components or 0
        options.neighbor_count = self.n_neighbors or 0
        options.maximum_iterations = self.max_iter
        return options

    def fit(self: Self, X: ArrayLike, y: Any = None) -> Self:
        """Embeds the rows of X. The estimator keeps a copy of X for later maps."""
        self._validate_params()
        # A fit that fails must not leave the earlier model under the new columns' names.
        for name in [name for name in vars(self) if name.endswith("_")] + ["_model", "_mappers"]:
            self.__dict__.pop(name, None)
        table = features_of(self, X, reset=True)
        request = _core.Request(table, list(_check_feature_names_in(self)),
                                self.standardize == "auto", effective_n_jobs(self.n_jobs))
        with _as_value_errors():
            model, attributes, messages = self._solve(request, y, len(table))
        # Only now, when the solver has freed its memory. The caller may change X.
        model["Features"] = model["Features"].copy()
        attributes["verdict_"] = Verdict(*attributes["verdict_"])
        attributes["summary_"] = _reworded(attributes["summary_"])
        # scikit-learn counts the pass that finds nothing to move.
        attributes["n_iter_"] = max(1, attributes["n_iter_"])
        self.__dict__.update(attributes, _model=model, _mappers=_Mappers(model))
        _warn(messages)
        return self

    def fit_transform(self, X: ArrayLike, y: Any = None) -> Array:
        """Fits, and returns the coordinates of the rows of X."""
        return self.fit(X, y).embedding_

    def transform(self, X: ArrayLike) -> Array:
        """Places new rows in the map. A fitted row gets exactly its own place."""
        check_is_fitted(self)
        return self._map(features_of(self, X, reset=False), _core.Direction.forward)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """The features at places in the map; NaN in the columns that the fit left out."""
        check_is_fitted(self)
        return self._map(coordinates_of(X), _core.Direction.inverse)

    def _map(self, rows: Array, direction: Any) -> Array:
        values, messages = self._mappers.map(rows, direction, effective_n_jobs(self.n_jobs))
        _warn(messages)
        return values

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """PC1, PC2 and so on, as in the plugin's Embedding table."""
        check_is_fitted(self)
        _check_feature_names_in(self, input_features, generate_names=False)
        return np.array([f"PC{axis + 1}" for axis in range(self.embedding_.shape[1])], dtype=object)

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_model" in state:
            with _as_value_errors():
                _core.require_known_format(state["_model"])
            state = {**state, "_mappers": _Mappers(state["_model"])}
        super().__setstate__(state)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags

    def _more_tags(self) -> dict[str, bool]:
        """The same, before scikit-learn 1.6."""
        return {"allow_nan": True, "pairwise": self.metric == "precomputed"}

"""The VTK classes of ManifoldLearning. The estimators are in manifold_learning.sklearn."""

from importlib import import_module
from pkgutil import extend_path
from typing import Any

# pip installs the estimators and CMake the VTK classes. Each part is found, whichever comes first.
__path__ = extend_path(__path__, __name__)


def __getattr__(name: str) -> Any:
    """Loads VTK only when a class is asked for, as the estimators do not need it."""
    wrapped = "vtkManifoldLearningFilters"
    if name == wrapped or not (name.startswith("vtk") or name == "__all__"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        classes = import_module(f".{wrapped}", __name__)
    except ModuleNotFoundError as error:
        if name == "__all__":
            return []
        raise ImportError(f"{name} needs VTK, and the plugin's Python package on PYTHONPATH. "
                          "pip installs only manifold_learning.sklearn.") from error
    if name == "__all__":
        return [known for known in vars(classes) if known.startswith("vtk")]
    return getattr(classes, name)

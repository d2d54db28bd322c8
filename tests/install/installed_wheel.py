"""Uses the wheel alone, beside pandas and UMAP. The argument is the folder it must be in."""

import sys
from pathlib import Path

import pandas as pd
import sklearn
import umap

import manifold_learning
from manifold_learning.sklearn import ManifoldDeformation

assert Path(manifold_learning.sklearn.__file__).is_relative_to(sys.argv[1])
sensors = pd.read_csv(Path(__file__).parents[2] / "testing_data" / "sensors.csv")
assert ManifoldDeformation().fit(sensors.drop(columns="quadrant")).dimension_ == 2
assert "vtk" not in Path("/proc/self/maps").read_text().replace(sys.prefix, "")
try:
    from manifold_learning import vtkManifoldDeformation  # noqa: F401
except ImportError as error:
    assert "needs VTK" in str(error)
else:
    raise AssertionError("The wheel has VTK classes.")
print(f"The wheel works with scikit-learn {sklearn.__version__}, pandas {pd.__version__} and UMAP "
      f"{umap.__version__}.")

"""Writes fitted estimators, in the present format, that later releases must still open.

    python3 scripts/make_pickle_fixture.py FILE

The committed one is never written again. A new format gets a new file beside it.
"""

import pickle
import sys
from pathlib import Path

import pandas as pd

from manifold_learning.sklearn import ManifoldDeformation, StochasticNeighborProjection

table = pd.read_csv(Path(__file__).parents[1] / "testing_data" / "animals.csv")
estimators = [ManifoldDeformation().fit(table), StochasticNeighborProjection().fit(table)]
Path(sys.argv[1]).write_bytes(pickle.dumps(estimators, protocol=4))

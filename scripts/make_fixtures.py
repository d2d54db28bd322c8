"""Writes a saved model and state, in the present format, that later releases must still open.

    PV_PLUGIN_PATH=build/lib/plugins pvpython scripts/make_fixtures.py FOLDER

The committed ones are never written again. A new format gets new files beside them.
"""

import os
import sys
from pathlib import Path

import numpy as np
from paraview import simple


def write_animals() -> None:
    """Three made-up kinds, with an identifier, columns in different units and a few gaps."""
    random = np.random.default_rng(0)
    size = np.repeat([1, 1.5, 2], 40)[:, None] * random.normal(1, 0.02, (120, 4))
    values = size**[3, 1, 0.5, -1] * [900, 40, 0.12, 210]
    values[::20, 1] = np.nan
    np.savetxt("animals.csv", np.c_[np.arange(120), values], "%.4g", ",", comments="",
               header="animal_id,mass_g,length_mm,stride_m,pulse_bpm")


def write_fixtures(folder: Path) -> None:
    # The state then names its files without a folder.
    os.chdir(folder)
    write_animals()
    table = simple.FeatureTableReader(FileName="animals.csv")
    kinds = simple.StochasticNeighborProjection(registrationName="Kinds", Input=table)
    simple.SaveData("animals_model.vtt", simple.OutputPort(kinds, 1))
    simple.ManifoldMap(registrationName="Placed animals", Input=table,
                       Model=simple.OpenDataFile("animals_model.vtt"))
    cells = simple.PointDatatoCellData(Input=simple.Wavelet(WholeExtent=[0, 6, 0, 6, 0, 2]))
    simple.ManifoldDeformation(registrationName="Cells", Input=cells, CellArrays=["RTData"],
                               ShowOnInput=1, OutputDimension=2)
    simple.SaveState("animals.pvsm")


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))

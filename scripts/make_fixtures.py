"""Writes the saved model and state that later releases must still open.

    PV_PLUGIN_PATH=build/lib/plugins pvpython scripts/make_fixtures.py FOLDER

The committed ones are never written again. A new format gets new files beside them.
"""

import os
import shutil
import sys
from pathlib import Path

from paraview import simple

TESTING_DATA = Path(__file__).resolve().parents[1] / "testing_data"


def write_fixtures(folder: Path) -> None:
    for name in ("sensors.csv", "swiss_roll.vtp"):
        shutil.copy(TESTING_DATA / name, folder)
    # The state then names its files without a folder.
    os.chdir(folder)
    sensors = simple.FeatureTableReader(FileName="sensors.csv")
    classes = simple.StochasticNeighborProjection(
        registrationName="Classes", Input=sensors, Labels="quadrant", Standardize=1,
        NumberOfLandmarks=100)
    simple.SaveData("sensors_model.vtt", simple.OutputPort(classes, 1), DataMode="Binary")
    model = simple.XMLTableReader(FileName="sensors_model.vtt")
    simple.ManifoldMap(registrationName="Placed", Input=sensors, Model=model)

    flat = simple.ManifoldDeformation(
        registrationName="Flat", Input=simple.XMLPolyDataReader(FileName="swiss_roll.vtp"))
    line = simple.Line(Point1=[-40, 0, 0], Point2=[40, 0, 0], Resolution=200)
    simple.ManifoldMap(registrationName="Spiral", Input=line, Model=simple.OutputPort(flat, 1),
                       Direction="Inverse")
    simple.SaveState("maps.pvsm")


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))

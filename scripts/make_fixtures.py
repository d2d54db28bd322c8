"""Writes a saved model and state, in the present format, that later releases must still open.

    PV_PLUGIN_PATH=build/lib/plugins pvpython scripts/make_fixtures.py FOLDER

The committed ones are never written again. A new format gets new files beside them.
"""

import os
import sys
from pathlib import Path

from paraview import simple


def write_fixtures(folder: Path) -> None:
    # The state then names its files without a folder.
    os.chdir(folder)
    line = simple.Line(Point1=[1, 0, -1], Point2=[1, 0, 1], Resolution=4)
    arch = simple.RotationalExtrusion(Input=line, Angle=180, Resolution=24, Capping=False)
    flat = simple.FlattenSurface(registrationName="Flat", Input=arch, MaximumStrain=0.05,
                                 XDirection=[0, 0, 1])
    simple.SaveData("arch_model.vtt", simple.OutputPort(flat, 1))
    simple.ManifoldMap(
        registrationName="Line over the arch", Model=simple.OpenDataFile("arch_model.vtt"),
        Input=simple.Line(Point1=[0, -1.5, 0.2], Point2=[0, 1.5, 0.2]), Direction="Inverse")
    simple.SaveState("arch.pvsm")


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))

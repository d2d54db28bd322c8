"""Opens an input and times each of the plugin's filters on it, inside pvpython or pvbatch."""

from typing import Any

from paraview import simple

import support
from jobs.meter import job_arguments, measured, report


def open_input(files: list[str], extent: int = 0) -> Any:
    """Without files, a contour of the Wavelet source."""
    if not files:
        wavelet = simple.Wavelet(WholeExtent=[-extent, extent] * 3)
        return simple.Contour(Input=wavelet, ContourBy="RTData", Isosurfaces=[157])
    if files[0].endswith(".csv"):
        return simple.FeatureTableReader(FileName=files)
    return simple.OpenDataFile(files)


def timed(proxy: Any) -> Any:
    with support.messages() as reported, measured() as figures:
        proxy.UpdatePipeline()
    if reported.errors:
        figures = {"note": reported.errors[0]}
    report(figures | {"stage": proxy.GetXMLName(), "warnings": reported.warnings})
    return proxy


def main() -> None:
    source = timed(open_input(**job_arguments()["source"]))
    if "SnapshotsToTable" in job_arguments()["filters"]:
        source = timed(simple.SnapshotsToTable(Input=source))
    flat = timed(simple.ManifoldDeformation(Input=source))
    timed(simple.ManifoldMap(Input=source, Model=simple.OutputPort(flat, 1)))
    timed(simple.StochasticNeighborProjection(Input=source))


if __name__ == "__main__":
    main()

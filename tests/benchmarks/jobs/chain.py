"""Opens an input and times each of the plugin's filters on it, inside pvpython or pvbatch."""

from typing import Any

from paraview import simple

import support
from jobs.meter import job_arguments, measured, report


def open_input(files: list[str], extent: int = 0, joins: bool = False) -> Any:
    """Without files, a contour of the Wavelet source."""
    if not files:
        wavelet = simple.Wavelet(WholeExtent=[-extent, extent] * 3)
        return simple.Contour(Input=wavelet, ContourBy="RTData", Isosurfaces=[157])
    if files[0].endswith(".csv"):
        return simple.FeatureTableReader(FileName=files, JoinColumns=joins)
    return simple.OpenDataFile(files)


def timed(proxy: Any, stage: str = "") -> Any:
    with support.messages() as reported, measured() as figures:
        proxy.UpdatePipeline()
    if reported.errors:
        figures = {"note": reported.errors[0]}
    report(figures | {"stage": stage or proxy.GetXMLName(), "warnings": reported.warnings})
    return proxy


def play(flat: Any) -> None:
    with measured() as figures:
        for time in flat.TimestepValues:
            flat.UpdatePipeline(time)
    report(figures | {"stage": "Play"})


def main() -> None:
    source = latest = timed(open_input(**job_arguments()["source"]))
    for stage in job_arguments()["stages"]:
        if stage == "Play":
            play(latest)
            continue
        latest = timed(getattr(simple, stage)(Input=source))
        if stage == "SnapshotsToTable":
            source = latest
        else:
            timed(simple.ManifoldMap(Input=source, Model=simple.OutputPort(latest, 1)),
                  f"ManifoldMap of {stage}")


if __name__ == "__main__":
    main()

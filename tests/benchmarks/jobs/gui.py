"""Runs inside the GUI: opens an input, and times each filter that the menu then creates.

A filter's time ends when Play is pressed, the next is created or it is deleted. So it covers its
panel, Apply, the views that open, and the pauses between the events that are played.
"""

import time
from typing import Any

from paraview import servermanager, simple

from jobs.chain import open_input
from jobs.meter import Figures, job_arguments, report


class Stopwatch:
    def __init__(self) -> None:
        self.sources = set(simple.GetSources())
        self.running: tuple[str, float, float] | None = None

    def on_change(self, *_: Any) -> None:
        # Flatten Surface adds its seams to the pipeline.
        sources = {key for key in simple.GetSources() if not key[0].startswith("Seams")}
        if sources == self.sources:
            return
        self.stop()
        for name, _ in sources - self.sources:
            self.start(name.rstrip("0123456789"))
        self.sources = sources

    def on_play(self, *_: Any) -> None:
        self.stop()
        self.start("Play")

    def start(self, stage: str) -> None:
        self.running = stage, time.perf_counter(), time.process_time()

    def stop(self) -> None:
        if self.running:
            stage, start, cpu = self.running
            figures: Figures = dict(seconds=time.perf_counter() - start,
                                    cpu_seconds=time.process_time() - cpu)
            report(figures | {"stage": stage})
        self.running = None


source = open_input(**job_arguments()["source"])
stopwatch = Stopwatch()
stopwatch.start(source.GetXMLName())
is_table = source.GetXMLName() == "FeatureTableReader"
view = simple.CreateView("SpreadSheetView") if is_table else simple.GetActiveView()
simple.Show(source, view)
simple.Render(view)
stopwatch.stop()
simple.GetAnimationScene().GetClientSideObject().AddObserver("StartEvent", stopwatch.on_play)
for event in ("RegisterEvent", "UnRegisterEvent"):
    servermanager.ProxyManager().SMProxyManager.AddObserver(event, stopwatch.on_change)

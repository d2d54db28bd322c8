"""What the examples share: reading results, rendering with ParaView, and laying out a figure."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from numpy.typing import NDArray
from paraview import servermanager, simple
from PIL import Image
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
from vtkmodules.util.numpy_support import vtk_to_numpy

# ParaView, VTK and Matplotlib come without type information.
Proxy = Any
Axes = Any
Array = NDArray[Any]

TESTING_DATA = Path(__file__).resolve().parents[2] / "testing_data"
EMBEDDING, HISTORY = 1, 2  # The output ports after the geometry.
FIGURE_WIDTH = 9  # In inches of 100 pixels.


def fetch(source: Proxy, port: int = 0) -> Any:
    """An output whose RowData, PointData and FieldData give NumPy arrays by name."""
    return WrapDataObject(servermanager.Fetch(source, idx=port))


def places(table: Any) -> Array:
    return np.column_stack([table.RowData["PC1"], table.RowData["PC2"]])


def new_view(direction: Sequence[float] = (0, 0, 1), up: Sequence[float] = (0, 1, 0),
             size: Sequence[int] = (600, 440)) -> Proxy:
    """A white view that looks at the origin from `direction`."""
    view = simple.CreateRenderView(
        ViewSize=size, OrientationAxesVisibility=False, CameraParallelProjection=True,
        UseColorPaletteForBackground=False, Background=[1, 1, 1])
    simple.Render(view)  # The first rendering resets the camera.
    view.CameraFocalPoint, view.CameraPosition, view.CameraViewUp = [0, 0, 0], direction, up
    return view


def show(source: Proxy, view: Proxy, array: str, **style: Any) -> Proxy:
    display = simple.Show(source, view, Ambient=0.35, Diffuse=0.7, **style)
    simple.ColorBy(display, ("POINTS", array))
    simple.GetColorTransferFunction(array).ApplyPreset("Viridis (matplotlib)", True)
    return display


def photograph(view: Proxy, fit: bool = True) -> Array:
    """The view as rows of RGB pixels."""
    if fit:
        view.Update()
        view.ResetCamera(True)
    image = view.SMProxy.CaptureWindow(1)
    image.UnRegister(None)  # The caller owns a captured image.
    width, height, _ = image.GetDimensions()
    return np.array(vtk_to_numpy(image.GetPointData().GetScalars()).reshape(height, width, 3)[::-1])


def photograph_toy(poses: Iterable[Sequence[float]], folder: Path) -> list[str]:
    """Saves a toy duck as one PNG file for each azimuth, elevation and size."""
    view = new_view(size=(64, 64))
    for centre, radii, colour in (([0, -0.25, 0], [0.6, 0.45, 0.75], [1, 0.75, 0.1]),  # body
                                  ([0, 0.42, 0.35], [0.36, 0.36, 0.36], [1, 0.85, 0.3]),  # head
                                  ([0, 0.36, 0.76], [0.2, 0.08, 0.25], [0.9, 0.2, 0.1]),  # beak
                                  ([0, 0.05, -0.68], [0.2, 0.3, 0.2], [0.6, 0.35, 0.1]),  # tail
                                  ([0, -0.2, -0.1], [0.7, 0.22, 0.42], [0.1, 0.4, 0.7])):  # wings
        simple.Show(simple.Sphere(Radius=1, ThetaResolution=24, PhiResolution=24), view,
                    Position=centre, Scale=radii, DiffuseColor=colour)
    files: list[str] = []
    for azimuth, elevation, size in poses:
        view.CameraPosition, view.CameraViewUp = [0, 0, 5], [0, 1, 0]
        view.CameraParallelScale = 1.1 / size
        view.GetActiveCamera().Azimuth(azimuth)
        view.GetActiveCamera().Elevation(elevation)
        files.append(str(folder / f"toy_{len(files):03}.png"))
        Image.fromarray(photograph(view, fit=False)).save(files[-1])
    return files


def vessel() -> Proxy:
    """A made-up artery that forks, with a swelling, and a shear stress along its wall."""
    grid = simple.FastUniformGrid(WholeExtent=[-45, 45, -28, 28, -12, 12])
    branch = "(abs(coordsY) - 0.2 * (coordsX + sqrt(coordsX^2 + 100)))"
    swelling = "3 * exp(-((coordsX + 18)^2) / 50)"
    distance = simple.Calculator(
        Input=grid, ResultArrayName="Distance",
        Function=f"sqrt({branch}^2 + coordsZ^2) - 6 + 0.04 * coordsX - {swelling}")
    wall = simple.Contour(Input=distance, ContourBy="Distance", Isosurfaces=[0.1])
    flow = "(iHat + 0.05 * (coordsY * kHat - coordsZ * jHat))"
    speed = f"(1 + 0.012 * coordsX - 0.2 * {swelling})"
    return simple.Calculator(
        Input=wall, ResultArrayName="Shear",
        Function=f"{speed} * ({flow} - dot({flow}, Normals) * Normals)")


def save_film(source: Proxy, view: Proxy, name: str) -> None:
    """Plays the source's time steps into an animated GIF."""
    frame_ms, pause_ms, stride = 80, 1200, 5
    frames = []
    for time in source.TimestepValues[::stride]:
        view.ViewTime = time
        frames.append(photograph(view, fit=False))
    # One small palette for all frames keeps the file light and the colours steady.
    palette = Image.fromarray(np.vstack(frames[::10])).quantize(64, Image.Quantize.MAXCOVERAGE)
    first, *others = (Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE)
                      for frame in frames)
    first.save(name, save_all=True, append_images=others, loop=0,
               duration=[pause_ms] + [frame_ms] * (len(frames) - 2) + [pause_ms])
    print("Wrote", name)


def source_of(data: Any) -> Proxy:
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    return source


def panels(rows: int, columns: int, height: float, **grid: Any) -> list[Axes]:
    figure = Figure(figsize=(FIGURE_WIDTH, height), layout="constrained")
    return list(figure.subplots(rows, columns, squeeze=False, **grid).flat)


def draw_picture(axes: Axes, pixels: Array, title: str) -> None:
    axes.imshow(pixels)
    axes.set_title(title)
    axes.set_axis_off()


def label_map(axes: Axes, title: str) -> None:
    axes.set(title=title, xlabel="PC1", ylabel="PC2")
    axes.set_aspect("equal", adjustable="datalim")
    axes.locator_params(nbins=5)


def draw_thumbnails(axes: Axes, positions: Array, pictures: Iterable[Array], zoom: float) -> None:
    """Draws RGB pictures at their positions, with their white background left out."""
    axes.update_datalim(positions)
    axes.margins(0.1)
    for position, pixels in zip(positions, pictures):
        opacity = np.where(pixels.min(axis=2) < 250, 255, 0).astype(np.uint8)
        thumbnail = OffsetImage(np.dstack([pixels, opacity]), zoom=zoom)
        axes.add_artist(AnnotationBbox(thumbnail, position, frameon=False))


def draw_variance_ratios(axes: Axes, history: Any) -> None:
    for axis in range(1, 7):
        axes.plot(history.RowData["Iteration"], history.RowData[f"VarianceRatio{axis}"],
                  label=f"axis {axis}")
    axes.set(title="Variance ratios", xlabel="Iteration")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, handlelength=1)


def save(axes: Axes, name: str) -> None:
    """Writes the figure that holds `axes` into the current folder."""
    axes.figure.savefig(name, dpi=100)
    with Image.open(name) as picture:
        picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(name, optimize=True)
    print("Wrote", name)

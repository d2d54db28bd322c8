"""scikit-learn's handwritten digits fall into clusters. The filter is not told the digits."""

import numpy as np
from paraview import simple
from sklearn.datasets import load_digits
from vtkmodules.numpy_interface.dataset_adapter import WrapDataObject
from vtkmodules.vtkCommonDataModel import vtkTable

import common

pixels, digits = load_digits(return_X_y=True)
rows = WrapDataObject(vtkTable())
rows.RowData.append(pixels, "Pixels")
projection = simple.StochasticNeighborProjection(Input=common.source_of(rows.VTKObject))
table = common.fetch(projection, common.EMBEDDING)
places, clusters = common.places(table), np.array(table.RowData["Cluster"])

left, right = common.panels(1, 2, height=4.2)
left.scatter(*places.T, c=clusters, cmap="tab20", vmin=0, vmax=20, s=6)
for cluster in np.unique(clusters):
    mean_picture = pixels[clusters == cluster].mean(axis=0).reshape(8, 8)
    grey = (245 - 245 * mean_picture / mean_picture.max()).astype(np.uint8)
    middle = np.median(places[clusters == cluster], axis=0, keepdims=True)
    common.draw_thumbnails(left, middle, [np.dstack([grey] * 3)], zoom=1.7)
common.label_map(left, f"{clusters.max() + 1} clusters, with their mean pictures")
dots = right.scatter(*places.T, c=digits, cmap="tab10", s=6)
right.legend(*dots.legend_elements(), loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
right.margins(0.1)
common.label_map(right, "The true digits")
common.save(left, "digits.png")

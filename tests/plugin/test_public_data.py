"""Default settings on public image sets and tables, from MANIFOLD_DATA_DIR."""

import numpy as np
from paraview import simple

import shapes
import support
from shapes import least_explained
from support import coordinates_of, embed, figure_of, make_table, output_of


def load(name):
    return np.load(support.public_data(f"{name}.npz"))


def subject(name, label):
    data = load(name)
    return data["X"][data["label"] == label]


def table_of(rows, dimension=0):
    return output_of(embed(make_table(Features=rows), OutputDimension=dimension), 1)


def map_of(rows, dimension=2):
    return coordinates_of(table_of(rows, dimension))


def steps_round(points):
    """The angle about the centre from each point to the next, and from the last to the first."""
    plane = (points - points.mean(axis=0)) @ [1, 1j]
    return np.angle(np.roll(plane, -1) / plane)


def is_loop(points):
    """Whether the points go once round their centre, nearly always forwards, with no wide gap."""
    steps = steps_round(points)
    return abs(steps.sum()) > 0.95 * max(2 * np.pi, abs(steps).sum()) and abs(steps).max() < 1


def recognition(points, labels):
    """The share of some points whose nearest other point has their label."""
    rows = range(0, len(points), 1 + len(points) // 1000)
    nearest = [np.argpartition(((points - points[row]) ** 2).sum(axis=1), 1)[1] for row in rows]
    return np.mean(labels[nearest] == labels[rows])


class Images(support.TestCase):
    def test_a_turning_object_is_a_loop(self):
        for name in ("coil20_duck128", "teapot"):
            with self.subTest(name):
                table = table_of(load(name)["X"])
                self.assertEqual(figure_of(table, "EstimatedDimension"), 2)
                self.assertTrue(is_loop(coordinates_of(table)[:, :2]))

    def test_half_of_the_coil_objects_are_loops(self):
        loops = [is_loop(map_of(subject("coil20", label))) for label in range(1, 21)]
        self.assertGreaterEqual(sum(loops), 10)

    def test_a_turning_head_is_in_order(self):
        agreement = []
        for person in (1, 3, 5, 6, 10, 11, 12, 13):
            ranks = map_of(subject("umist", person))[:, 0].argsort().argsort()
            agreement.append(abs(np.corrcoef(ranks, np.arange(len(ranks)))[0, 1]))
        self.assertGreater(np.mean(agreement), 0.95, agreement)

    def test_the_axes_of_a_lit_face_follow_the_light(self):
        explained = []
        for person in range(5, 11):
            faces = subject("yaleb_48x42", person)
            sides = faces.reshape(-1, 48, 2, 21).sum(axis=(1, 3), dtype=float)
            explained.append(least_explained(map_of(faces), sides @ [[1, 1], [1, -1]]))
        self.assertGreater(np.mean(explained), 0.9, explained)

    def test_rendered_faces_give_their_three_parameters(self):
        data = load("isomap_faces")
        self.assertGreater(least_explained(map_of(data["X"], 3), data["truth"]), 0.86)


class Classes(support.TestCase):
    def assert_compact_map(self, rows, labels):
        """The map is no line, has not flown apart, and keeps classes together better than PCA."""
        found = map_of(rows)
        self.assertGreater(found[:, 1].std(), 0.3 * found[:, 0].std())
        self.assertLess(shapes.radius_of(found), 4 * shapes.radius_of(rows))
        centred = rows - rows.mean(axis=0)
        linear = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -2:]
        self.assertGreater(recognition(found, labels), recognition(linear, labels))

    def test_mnist(self):
        data = load("mnist5k")
        self.assert_compact_map(data["X"].astype(float), data["label"])

    def test_digits_table(self):
        path = support.public_data("csv/karhunenLoveDigits64Dimensions.csv")
        rows = np.loadtxt(path, delimiter=",")
        self.assert_compact_map(rows[:, 1:], rows[:, 0])

    def test_penguins_group_by_species(self):
        reader = simple.CSVReader(FileName=[str(support.public_data("csv/penguins.csv"))])
        measures = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
        flat = simple.ManifoldDeformation(
            Input=reader, Columns=measures, Standardize=1, OutputDimension=2)
        self.assertIn("2 of 344", " ".join(self.warnings_of(flat)))
        table = output_of(flat, 1)
        found, species = coordinates_of(table), np.array(support.values_of(table, "species"))
        known = np.isfinite(found[:, 0])
        self.assertGreater(recognition(found[known], species[known]), 0.85)


if __name__ == "__main__":
    support.main()

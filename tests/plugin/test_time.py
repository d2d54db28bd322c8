"""Iterations as time steps, input with its own time, progress and abort."""

import numpy as np
from paraview import simple
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

import shapes
import support
from support import (
    coordinates_of, embed, make_poly_data, output_of, points_of, values_of, watch_phases)

POINTS, TRUTH = shapes.roll()


class Iterations(support.TestCase):
    def test_time_steps_follow_the_limit(self):
        flat = embed(make_poly_data(POINTS), MaximumIterations=150)
        flat.UpdatePipelineInformation()
        self.assertEqual(list(flat.TimestepValues), list(range(-150, 1)))
        flat.MaximumIterations = 60
        flat.UpdatePipelineInformation()
        self.assertEqual(list(flat.TimestepValues), list(range(-60, 1)))

    def test_play_is_a_smooth_unfolding_without_a_second_solve(self):
        grid, _ = shapes.bent_grid()
        for data in (make_poly_data(POINTS + [40, -7, 3]), make_poly_data(*shapes.tube()),
                     make_poly_data(grid, shapes.grid_quads())):
            flat = embed(data, OutputDimension=2)
            phases = watch_phases(flat)
            result = points_of(output_of(flat))
            events = len(phases)
            frames = [points_of(output_of(flat, time=time)) for time in flat.TimestepValues]
            self.assertEqual(len(phases), events)
            start = values_of(output_of(flat).GetPointData(), "OriginalPosition")
            radius = shapes.radius_of(start)
            np.testing.assert_allclose(frames[0], start, atol=1e-5 * radius)
            np.testing.assert_array_equal(frames[-1], result)
            moves = np.sqrt((np.diff(frames, axis=0) ** 2).sum(axis=2).mean(axis=1))
            self.assertGreater((moves > 0.2 * moves.mean()).mean(), 0.9)
            self.assertLess(moves.max(), radius / 3)

    def test_times_beyond_the_steps(self):
        flat = embed(make_poly_data(POINTS))
        for time, same in (-1e30, -200), (0.5, 0), (1e30, 0):
            np.testing.assert_array_equal(points_of(output_of(flat, time=time)),
                                          points_of(output_of(flat, time=same)))

    def test_display_options_do_not_solve_again(self):
        flat = embed(make_poly_data(POINTS))
        flat.UpdatePipeline()
        phases = watch_phases(flat)
        flat.Iteration = 5
        fifth = output_of(flat, time=0)
        self.assertEqual(support.figure_of(fifth, "Iteration"), 5)
        np.testing.assert_allclose(values_of(fifth.GetPointData(), "Strain").mean(),
                                   values_of(output_of(flat, 2), "MeanStrain")[5], rtol=1e-4)
        flat.ShowNeighborGraph = 1
        self.assertGreater(output_of(flat).GetNumberOfLines(), len(POINTS))
        flat.ShowNeighborGraph = 0
        self.assertEqual(output_of(flat).GetNumberOfLines(), 0)
        self.assertEqual(phases, [])
        flat.NumberOfNeighbors = 11
        flat.UpdatePipeline()
        self.assertNotEqual(phases, [])

    def test_a_change_upstream_solves_again(self):
        scaled = simple.Transform(Input=support.source_of(make_poly_data(POINTS)))
        flat = simple.ManifoldDeformation(Input=scaled)
        flat.UpdatePipeline()
        scaled.Transform.Scale = [2, 2, 2]
        self.assertLess(shapes.misfit(coordinates_of(output_of(flat, 1)), 2 * TRUTH), 0.01)

    def test_progress_names_its_phases_and_rises(self):
        flat = embed(make_poly_data(POINTS))
        phases = watch_phases(flat)
        flat.UpdatePipeline()
        names, fractions = zip(*phases)
        self.assertGreaterEqual(len(set(names)), 3)
        self.assertEqual(list(fractions), sorted(fractions))

    def test_abort_gives_empty_outputs_and_is_not_remembered(self):
        flat = embed(make_poly_data(POINTS))
        algorithm = flat.GetClientSideObject()
        phases = watch_phases(flat)
        observer = algorithm.AddObserver(
            "ProgressEvent", lambda *_: algorithm.SetAbortExecute(len(phases) >= 2))
        self.assertEqual(self.warnings_of(flat), [])
        self.assertLess(max(fraction for _, fraction in phases), 0.9)
        self.assertEqual(algorithm.GetOutputDataObject(0).GetNumberOfPoints(), 0)
        self.assertEqual(algorithm.GetOutputDataObject(1).GetNumberOfRows(), 0)
        algorithm.RemoveObserver(observer)
        algorithm.SetAbortExecute(0)
        algorithm.Update()
        found = coordinates_of(algorithm.GetOutputDataObject(1))
        self.assertLess(shapes.misfit(found, TRUTH), 0.01)


class Series(support.TestCase):
    def open_series(self, steps):
        paths = [str(self.folder / f"step{index}.vtp") for index in range(len(steps))]
        for path, data in zip(paths, steps):
            writer = vtkXMLPolyDataWriter()
            writer.SetDataModeToBinary()
            writer.SetFileName(path)
            writer.SetInputData(data)
            writer.Write()
        return simple.XMLPolyDataReader(FileName=paths)

    def growing_sheets(self):
        """A sheet that turns and widens, until its longer side is the other one."""
        grid, truth = shapes.bent_grid()
        steps, truths = [], []
        for step, stretch in enumerate((1, 2, 2.9, 3.1, 4)):
            cos, sin = np.cos(step), np.sin(step)
            turned = grid * [1, stretch, 1] @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]
            steps.append(make_poly_data(turned, shapes.grid_quads()))
            truths.append(truth * [1, stretch])
        return self.open_series(steps), truths

    def test_steps_neither_flip_nor_depend_on_the_order_of_visits(self):
        series, truths = self.growing_sheets()
        results = []
        for order in (0, 1, 2, 3, 4), (4, 2, 0, 3, 1):
            flat = simple.ManifoldDeformation(Input=series)
            results.append({time: coordinates_of(output_of(flat, 1, time)) for time in order})
            self.assertEqual(list(flat.TimestepValues), [0, 1, 2, 3, 4])
        for time, truth in enumerate(truths):
            found = results[0][time]
            np.testing.assert_array_equal(found, results[1][time])
            self.assertLess(shapes.misfit(found, truth), 0.01)
            for axis in 0, 1:
                self.assertGreater(np.corrcoef(found[:, axis], results[0][0][:, axis])[0, 1], 0.99)

    def test_an_update_without_a_time_keeps_the_time_of_the_input(self):
        series, truths = self.growing_sheets()
        series.UpdatePipeline(3)
        found = coordinates_of(output_of(simple.ManifoldDeformation(Input=series), 1))
        self.assertLess(shapes.misfit(found, truths[3]), 0.01)
        second = simple.ManifoldDeformation(Input=embed(make_poly_data(POINTS)))
        self.assertLess(shapes.misfit(values_of(output_of(second, 1), "OriginalPosition"), TRUTH),
                        0.01)

    def test_iteration_picks_the_frame(self):
        series, _ = self.growing_sheets()
        flat = simple.ManifoldDeformation(Input=series)
        self.assertAlmostEqual(np.ptp(points_of(output_of(flat, time=3))[:, 2]), 0)
        phases = watch_phases(flat)
        flat.Iteration = 0
        np.testing.assert_allclose(points_of(output_of(flat, time=3)),
                                   points_of(output_of(series, time=3)), atol=1e-5)
        self.assertEqual(phases, [])

    def test_a_still_mesh_is_solved_once_and_its_fields_move(self):
        grid, _ = shapes.bent_grid()
        flat = simple.ManifoldDeformation(Input=self.open_series([
            make_poly_data(grid, shapes.grid_quads(), Heat=grid[:, 0] * step)
            for step in range(4)]))
        flat.UpdatePipeline(2)
        phases = watch_phases(flat)
        for time in 3, 0, 1:
            for arrays in output_of(flat, 0, time).GetPointData(), output_of(flat, 1, time):
                np.testing.assert_array_equal(values_of(arrays, "Heat"), grid[:, 0] * time)
        self.assertEqual(phases, [])

    def test_a_sound_step_is_solved_whatever_the_others_hold(self):
        sound = "x,y,z\n" + "".join(f"{x},{y},{z}\n" for x, y, z in POINTS)
        paths = [self.folder / f"step{index}.csv" for index in range(4)]
        texts = sound + "1,2,3,4,5\n" + sound[6:], "a\nb\nc\n", sound, sound
        for path, text in zip(paths, texts):
            path.write_text(text)
        flat = simple.ManifoldDeformation(
            Input=simple.FeatureTableReader(FileName=[str(path) for path in paths]))
        for time in 2, 0, 3, 1, 2:
            with support.messages() as reported:
                table = output_of(flat, 1, time)
            if time < 2:
                self.assertNotEqual(reported.errors, [])
            else:
                self.assertLess(shapes.misfit(coordinates_of(table), TRUTH), 0.01)

    def test_empty_first_step_and_changing_samples(self):
        rolls = [shapes.roll(count, seed=count) for count in (1200, 1500, 1300)]
        flat = simple.ManifoldDeformation(Input=self.open_series(
            [make_poly_data(np.zeros((0, 3)))] + [make_poly_data(points) for points, _ in rolls]))
        signs = set()
        for time in 3, 1, 2:
            found, truth = coordinates_of(output_of(flat, 1, time)), rolls[time - 1][1]
            signs.add(tuple(np.sign(np.diag(np.corrcoef(found.T, truth.T)[:2, 2:]))))
        self.assertEqual(len(signs), 1)
        self.assertEqual(output_of(flat, 0, 0).GetNumberOfPoints(), 0)


if __name__ == "__main__":
    support.main()

"""FeatureTableReader in ParaView. The rules for the text itself are tested in C++."""

import numpy as np
from numpy.testing import assert_array_equal
from paraview import servermanager, simple

import support
from support import names_of, output_of, values_of


class Reader(support.TestCase):
    def write(self, content, name="table.csv"):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    def read(self, content, **properties):
        return simple.FeatureTableReader(FileName=self.write(content), **properties)

    def test_a_spreadsheet_export(self):
        reader = self.read("Meßreihe 3;;\r\n\r\nx;x;Ort\r\n1,5;;Köln\r\n\r\nNA;2,5;\"a;b\"")
        self.assertEqual(self.warnings_of(reader), [])
        table = output_of(reader)
        self.assertEqual(names_of(table), ["x", "x_2", "Ort"])
        assert_array_equal(values_of(table, "x"), [1.5, np.nan])
        assert_array_equal(values_of(table, "x_2"), [np.nan, 2.5])
        self.assertEqual(values_of(table, "Ort"), ["Köln", "a;b"])

    def test_joined_columns_leave_out_what_is_not_of_their_series(self):
        text = "id,name,B1,class,B2,B3\n7,a,1.5,0,,3\n9,b,4,1,5,6\n"
        table = output_of(self.read(text, JoinColumns=1))
        self.assertEqual(names_of(table), ["id", "name", "class", "Features"])
        assert_array_equal(values_of(table, "Features"), [[1.5, np.nan, 3], [4, 5, 6]])
        self.assertEqual(table.GetColumnByName("Features").GetComponentName(1), "B2")
        table = output_of(self.read("id,age,mass\n7,1.5,2\n9,3,4.5\n", JoinColumns=1))
        assert_array_equal(values_of(table, "Features"), [[1.5, 2], [3, 4.5]])
        self.assertEqual(names_of(output_of(self.read("name\na\nb\n", JoinColumns=1,
                                                      Header="Present"))), ["name"])

    def test_thousands_of_joined_columns_give_the_map_of_separate_ones(self):
        places = np.random.default_rng(0).uniform(0.3, 0.7, (80, 1))
        path = str(self.folder / "spectra.csv")
        np.savetxt(path, np.exp(-30 * (np.linspace(0, 1, 1500) - places) ** 2), delimiter=",",
                   comments="", header=",".join(f"Band{band}" for band in range(1500)))
        readers = [simple.FeatureTableReader(FileName=path, JoinColumns=on) for on in (0, 1)]
        self.assertEqual(names_of(output_of(readers[1])), ["Row"])
        separate, joined = (support.coordinates_of(
            output_of(simple.ManifoldDeformation(Input=reader), 1)) for reader in readers)
        np.testing.assert_allclose(joined, separate, atol=1e-6)

    def test_properties_overrule_the_guesses(self):
        text = "1,250\t2\n3,500\t4\n"
        self.assert_error(self.read(text), "table.csv", "Line 1", "Decimal Mark")
        table = output_of(self.read(text, DecimalMark="Point"))
        assert_array_equal(values_of(table, "Field 0"), [1250, 3500])
        table = output_of(self.read(text, DecimalMark="Comma", Header="Present"))
        assert_array_equal(values_of(table, "1,250"), [3.5])
        table = output_of(self.read(text, Delimiter="Comma", Header="Absent"))
        self.assertEqual(values_of(table, "Field 1"), ["250\t2", "500\t4"])

    def test_the_encoding_is_detected_or_set(self):
        text = "Zeit\tT °C\r\n1\t2,5\r\n"
        for encoding, setting in [("cp1252", ""), ("utf-16", ""), ("cp850", "cp850")]:
            table = output_of(self.read(text.encode(encoding), Encoding=setting))
            assert_array_equal(values_of(table, "T °C"), [2.5])

    def test_unreadable_files_are_errors(self):
        self.assert_error(self.read("x,y\n1,2\n".encode("utf-16-le")), "Line 1", "Encoding")
        self.assert_error(simple.FeatureTableReader(FileName=str(self.folder / "gone.csv")),
                          "gone.csv", "cannot be read")
        with open(self.write(""), "wb") as sparse:
            sparse.truncate(5 * 10**9)
        self.assert_error(simple.FeatureTableReader(FileName=sparse.name), "limit")

    def test_an_empty_file_gives_an_empty_table(self):
        reader = self.read("")
        self.assertIn("no rows", self.warnings_of(reader)[0])
        self.assertEqual(output_of(reader).GetNumberOfColumns(), 0)

    def test_row_numbers_and_empty_columns_are_no_features(self):
        reader = self.read(",x,remark\n" + "".join(f"{row},{row / 10},\n" for row in range(21)))
        embedding = output_of(simple.ManifoldDeformation(Input=reader), port=1)
        self.assertAlmostEqual(np.ptp(values_of(embedding, "PC1")), 2, places=2)

    def test_several_files_are_time_steps(self):
        reader = simple.FeatureTableReader(
            FileName=[self.write(f"x,y\n{step},1\n", f"{step}.csv") for step in range(3)])
        self.assertEqual(list(reader.TimestepValues), [0, 1, 2])
        assert_array_equal(values_of(output_of(reader, time=2), "x"), [2])

    def test_only_the_first_piece_has_rows(self):
        reader = self.read("x,y\n1,2\n").GetClientSideObject()
        for piece, rows in enumerate([1, 0]):
            reader.UpdatePiece(piece, 2, 0)
            self.assertEqual(reader.GetOutputDataObject(0).GetNumberOfRows(), rows)

    def test_scripts_still_get_the_stock_reader_and_the_gui_offers_both(self):
        factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
        ours = {"FeatureTableReader", "zColumnTextReader"}
        for suffix, stock, own in [
            *((suffix, "CSVReader", "FeatureTableReader") for suffix in ("csv", "tsv", "txt")),
            ("xyz", "P3DReader", "zColumnTextReader"),
            ("pts", "PTSReader", "zColumnTextReader"),
            ("dat", "TecplotReader", "zColumnTextReader"),
        ]:
            path = self.write("2\n1 2 3\n4 5 6\n", f"table.{suffix}")
            with support.messages():
                self.assertEqual(simple.OpenDataFile(path).GetXMLName(), stock)
            offers = factory.GetReaders(path, servermanager.ActiveConnection.Session)
            offered = {offers.GetString(index) for index in range(offers.GetLength())}
            self.assertIn(stock, offered)
            self.assertEqual(offered & ours, {own}, suffix)

    def test_a_list_of_points(self):
        reader = simple.ColumnTextReader(FileName=self.write("1 2 3\n4 5 6\n", "scan.xyz"),
                                         Delimiter="Spaces")
        assert_array_equal(values_of(output_of(reader), "Field 2"), [3, 6])

    def test_a_calorimeter_export(self):
        reader = simple.FeatureTableReader(FileName=str(support.public_data("csv/dsc_utf16.txt")))
        self.assertEqual(self.warnings_of(reader), [])
        table = output_of(reader)
        self.assertEqual(names_of(table),
                         ["Index", "Time(s)", "Sample Temperature(°C)", "HeatFlow(mW)"])
        assert_array_equal(values_of(table, "Index"), np.arange(1, 14621))
        assert_array_equal(values_of(table, "HeatFlow(mW)")[[0, -1]], [0.3363205, 4.124843])

    def test_a_spectrometer_export(self):
        path = support.public_data("csv/raman_labspec_series.txt")
        reader = simple.FeatureTableReader(FileName=str(path))
        [warning] = self.warnings_of(reader)
        self.assertIn("Line 38 holds numbers", warning)
        table = output_of(reader)
        self.assertEqual((table.GetNumberOfRows(), table.GetNumberOfColumns()), (168, 1025))
        assert_array_equal(values_of(table, "12.5534")[:3], [499, 499, 501])

    def test_public_files(self):
        for name, rows, column, gaps in [
            ("iris", 150, "sepal_length", 0),
            ("penguins", 344, "body_mass_g", 2),
            ("mpg", 398, "horsepower", 6),
            ("karhunenLoveDigits64Dimensions", 2000, "Field 64", 0),
        ]:
            reader = simple.FeatureTableReader(FileName=str(support.public_data(f"csv/{name}.csv")))
            self.assertEqual(self.warnings_of(reader), [])
            values = values_of(output_of(reader), column)
            self.assertEqual((len(values), np.isnan(values).sum()), (rows, gaps))


support.main()

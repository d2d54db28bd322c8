"""The table that the demo writes."""

import csv
import runpy

import numpy as np

import support

DEMO = runpy.run_path(str(support.TESTING_DATA.parent / "scripts" / "demo.py"))


class DemoTable(support.TestCase):
    def saved(self, **columns):
        path = self.folder / "table.csv"
        DEMO["save_table"](path, support.make_table(**columns))
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file, strict=True))

    def test_no_text_becomes_a_formula(self):
        formulas = ["=1+1", "+A1", "-1+2", "@SUM(A1)", "\t=1", " =1"]
        rows = self.saved(**{"=name": formulas})
        self.assertEqual(rows, [["'" + text] for text in ["=name", *formulas]])

    def test_other_text_reads_back_unchanged(self):
        texts = ['5" disk', 'a","=1', "a,b\nc", "Köln", "-1.5", ""]
        rows = self.saved(**{'the "name"': texts})
        self.assertEqual(rows, [[text] for text in ['the "name"', *texts]])

    def test_numbers_read_back_exactly(self):
        rows = self.saved(x=np.array([-0.1 - 0.2, np.nan]), v=np.array([[1.0, 2], [3, 4]]))
        self.assertEqual(rows, [["x", "v:0", "v:1"], ["-0.30000000000000004", "1.0", "2.0"],
                                ["nan", "3.0", "4.0"]])


support.main()

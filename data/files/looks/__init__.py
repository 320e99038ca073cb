"""What a sheet shows that calamine does not tell, looked up in each kind of workbook."""

from data.files.looks import ods, xls, xlsx
from data.files.looks.sheet import Looks, Merge

__all__ = ["READERS", "Looks", "Merge"]

READERS = {"xlsx": xlsx.read_looks, "ods": ods.read_looks, "xls": xls.read_looks}
"""Each takes a file and the names of some sheets, and gives each name with that sheet's looks."""

"""Looking through an xlsx file's zip archive, before openpyxl is trusted with it."""

import io
import re
import zipfile
from collections import defaultdict
from typing import Any, NamedTuple

from defusedxml.ElementTree import iterparse

from data import slow_work
from data.files import kinds
from rules.engine import Refusal
from rules.imports.footnotes import RAISED

MOST_UNPACKED = 50_000_000
MOST_ELEMENTS = 1_500_000
MOST_SIBLINGS = 100_000
TOO_BIG = "That workbook holds far more than a roster does. Save one sheet as CSV."

_MOST_DEPTH = 100
_LONGEST_TAG = 200_000
_MOST_SHEETS = 200
# openpyxl keeps styles and the like as large objects, and drops these once they are read.
_GRID_TAGS = {"row", "c", "v", "f", "is", "si", "t"}
_COST_OF_OTHER_TAGS = 8
# A superscript's style, the tags from there to its text, and that text if it could be a mark.
_SUPERSCRIPT_RUN = re.compile(
    rb"""(vertAlign\ val=.superscript.[^<]* (?:<(?!t[\s>])[^<]*){1,20} <t(?:\s[^<>]*)?>)
    ([\d,\ ]{1,20} | [a-z]) (?=</t>)""",
    re.VERBOSE,
)


class Package(NamedTuple):
    """A workbook that is known to fit in memory."""

    file: io.BytesIO
    """An uncompressed copy, since the original's own account of its sizes may be false."""
    merges: dict[str, list[str]]
    """The merged ranges, such as `A2:A3`, by the member that holds their sheet."""


def open_package(content: bytes) -> Package:
    scan = _XmlScan()
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(file, "w") as copy:
        members = {member.filename: member for member in archive.infolist()}
        _require_modest_size(list(members.values()))
        for name, member in members.items():
            with archive.open(member) as packed:
                unpacked = packed.read(member.file_size)
            if unpacked.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
                scan.look_through(name, unpacked)
                unpacked = _SUPERSCRIPT_RUN.sub(_raised, unpacked)
            copy.writestr(name, unpacked)
    kinds.refuse_other_archives(list(members))
    return Package(file, scan.merges)


def _raised(run: re.Match[bytes]) -> bytes:
    """Spell a superscript as one. openpyxl drops a text's styles, and would read 12² as 122."""
    raised = "".join(RAISED.get(each, each) for each in run[2].decode())
    return run[1] + raised.encode("ascii", "xmlcharrefreplace")


def _require_modest_size(members: list[zipfile.ZipInfo]) -> None:
    if sum(each.file_size for each in members) > MOST_UNPACKED:
        raise Refusal(f"That workbook unpacks to over {MOST_UNPACKED // 10**6} MB. Save it as CSV.")
    if any(each.compress_type > zipfile.ZIP_DEFLATED for each in members):
        raise zipfile.BadZipFile("No spreadsheet compresses so, and nothing bounds its unpacking.")


class _XmlScan:
    """Counts the XML in a workbook, and notes what openpyxl's streaming reader leaves out."""

    def __init__(self) -> None:
        self.merges: defaultdict[str, list[str]] = defaultdict(list)
        self._cost = 0
        self._sheets = 0

    def look_through(self, member: str, xml: bytes) -> None:
        for start in range(0, len(xml) - _LONGEST_TAG, _LONGEST_TAG):
            if xml.find(b"<", start, start + _LONGEST_TAG) < 0:
                raise Refusal(TOO_BIG)
        children = [0]  # How many each open element has so far, outermost first.
        for event, element in iterparse(io.BytesIO(xml), events=("start", "end")):
            slow_work.give_way()
            tag = element.tag.rpartition("}")[2]
            if event == "start":
                children[-1] += 1
                if children[-1] > MOST_SIBLINGS or len(children) > _MOST_DEPTH:
                    raise Refusal(TOO_BIG)
                children.append(0)
                self._count(tag, len(element.attrib))
                continue
            children.pop()
            if tag == "c":
                _require_calculated(element)
            elif tag == "mergeCell":
                self.merges[member].append(element.get("ref", ""))
            if tag not in ("f", "v"):
                element.clear()

    def _count(self, tag: str, attributes: int) -> None:
        self._cost += 1 if tag in _GRID_TAGS else _COST_OF_OTHER_TAGS
        self._cost += attributes // 4
        self._sheets += tag == "sheet"
        if self._cost > MOST_ELEMENTS or self._sheets > _MOST_SHEETS:
            raise Refusal(TOO_BIG)


def _require_calculated(cell: Any) -> None:
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    if "f" in parts and not parts.get("v") and cell.get("t") != "str":
        raise Refusal(
            f"The formula in {cell.get('r', 'a cell')[:12]} has no value. Recalculate, and save."
        )

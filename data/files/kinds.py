"""Naming a file that is no table, so that its sender knows what to upload instead."""

import re

from rules.engine import Refusal

_SAVE_AS = "Save it as xlsx or CSV, and upload that."
_COPY_OUT = "Copy its table into a spreadsheet, and upload that as xlsx or CSV."
_UNPACK = "Unpack it, and upload the file inside."
_START = 4096
_FENCE = re.compile(rb"^\s*```\w*")

# How each kind of file starts, what it is, and what to do. The first that fits is taken.
_KINDS = (
    (rb"\xd0\xcf\x11\xe0", "an old Office file, such as .xls, or one with a password", _SAVE_AS),
    (rb"PK.{28}mimetype.{0,99}opendocument\.spreadsheet", "an .ods spreadsheet", _SAVE_AS),
    (rb"PK.{28}mimetype.{0,99}opendocument", "an OpenDocument text or drawing", _COPY_OUT),
    (rb"%PDF-", "a PDF", _COPY_OUT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", "a picture", _COPY_OUT),
    (rb"BM....\0\0\0\0|\0...ftyp(hei|mif|avif)", "a picture", _COPY_OUT),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "a compressed archive", _UNPACK),
    (rb"SQLite format 3\0", "a database", "/gm export makes the kind of backup that restores."),
    (rb"\{\\rtf", "a text document", _COPY_OUT),
    (rb'\s*(\[\s*)*(\{\s*["}]|\[\s*["\]])', "JSON, but no Ledgerdemain backup", _COPY_OUT),
    (rb"(?i:\s*<(\?xml|!doctype|html|table))", "a web page or XML", _COPY_OUT),
)
# A member that gives a zip archive away.
_ZIPPED_KINDS = {
    "content.xml": ("an OpenDocument file, such as .ods", _SAVE_AS),
    "xl/workbook.bin": ("an .xlsb workbook", _SAVE_AS),
    "Index/Document.iwa": ("a Numbers or Pages file", _SAVE_AS),
    "word/document.xml": ("a Word document", _COPY_OUT),
    "ppt/presentation.xml": ("a PowerPoint file", _COPY_OUT),
}


def refuse_other_kinds(content: bytes) -> None:
    start = _FENCE.sub(b"", content[:_START].removeprefix(b"\xef\xbb\xbf"))
    for pattern, kind, advice in _KINDS:
        if re.match(pattern, start, re.DOTALL):
            raise Refusal(f"That file is {kind}. {advice}")


def refuse_other_archives(members: list[str]) -> None:
    for member, (kind, advice) in _ZIPPED_KINDS.items():
        if member in members:
            raise Refusal(f"That file is {kind}. {advice}")
    if "[Content_Types].xml" not in members:
        raise Refusal(f"That file is a zip archive. {_UNPACK}")

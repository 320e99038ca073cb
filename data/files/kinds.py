"""Naming a file that is no table, so that its sender knows what to upload instead."""

import re

from rules.engine import Refusal

_SAVE_AS = "Save it as xlsx or CSV, and upload that."
_COPY_OUT = "Copy its table into a spreadsheet, and upload that as xlsx or CSV."
_UNPACK = "Unpack it, and upload the file inside."
_RETYPE = "Put its name, level, money and items in a spreadsheet's row, and upload that."
_START = 4096
_JSON = rb'\s*(\[\s*)*(\{\s*["}]|\[\s*["\]])'
_FENCE = re.compile(rb"^\s*```\w*")

# How each kind of file starts, what it is, and what to do. The first that fits is taken.
_KINDS = (
    (
        rb"PK.{28}mimetype.{0,99}opendocument\.(?!spreadsheet)",
        "an OpenDocument text",
        _COPY_OUT,
    ),
    (rb"%PDF-", "a PDF", _COPY_OUT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*", "a picture", _COPY_OUT),
    (rb"BM....\0\0\0\0|\0...ftyp(hei|mif|avif)", "a picture", _COPY_OUT),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "a compressed archive", _UNPACK),
    (rb"SQLite format 3\0", "a database", "/gm export makes the kind of backup that restores."),
    (rb"\{\\rtf", "a text document", _COPY_OUT),
    (_JSON, "JSON, but no Ledgerdemain backup", _COPY_OUT),
    (rb"(?i:\s*<(\?xml|!doctype|html|table))", "a web page or XML", _COPY_OUT),
)
# A key that gives away each tool's JSON. Foundry's can hold another tool's, so it is first.
_CHARACTER_TOOLS = {
    "Foundry": rb'"(prototypeToken|actorLink)"\s*:',
    "D&D Beyond": rb'"(readonlyUrl|baseHitPoints)"\s*:',
    "Roll20": rb'"attribs"\s*:',
    "Pathbuilder": rb'"keyability"\s*:',
}
# A member that gives a zip archive away.
_ZIPPED_KINDS = {
    "xl/workbook.bin": ("an .xlsb workbook", _SAVE_AS),
    "Index/Document.iwa": ("a Numbers or Pages file", _SAVE_AS),
    "word/document.xml": ("a Word document", _COPY_OUT),
    "ppt/presentation.xml": ("a PowerPoint file", _COPY_OUT),
}


def refuse_other_kinds(content: bytes) -> None:
    start = _FENCE.sub(b"", content[:_START].removeprefix(b"\xef\xbb\xbf"))
    if re.match(_JSON, start):
        _refuse_character(content)
    for pattern, kind, advice in _KINDS:
        if re.match(pattern, start, re.DOTALL):
            raise Refusal(f"That file is {kind}. {advice}")


def _refuse_character(content: bytes) -> None:
    for tool, key in _CHARACTER_TOOLS.items():
        if re.search(key, content):
            raise Refusal(f"That file is a character exported from {tool}. {_RETYPE}")


def refuse_other_archives(members: list[str]) -> None:
    for member, (kind, advice) in _ZIPPED_KINDS.items():
        if member in members:
            raise Refusal(f"That file is {kind}. {advice}")
    if "[Content_Types].xml" not in members:
        raise Refusal(f"That file is a zip archive. {_UNPACK}")

"""Writes the gallery. Environment variables narrow it down:

ONLY   How the page tags, commands or modules to show start, with commas: `cogs.wealth,/wealth`.
GAMES  The games whose campaigns to show them in, with commas, or `all`.
TEXT   If set, only the listing is written, and no browser is needed.
OUT    The folder to write to, in place of `gallery`.
COVER  If set, the README's picture is retaken, and nothing else is written.
"""

import asyncio
import os
from html import escape
from pathlib import Path

from bot import collector
from tests.gallery import cover
from tests.gallery.collecting import collect
from tests.gallery.pictures import CARD, FORM, SCREEN

FOLD = 600
_ON_A_SHEET = 8


def main():
    collector.tune()
    if os.environ.get("COVER"):
        _retake_cover()
    else:
        _write_gallery()


def _retake_cover():
    from tests.gallery.drawing import draw  # noqa: PLC0415  It needs Playwright.

    album = asyncio.run(collect(list(cover.SHOWN), ["wealth"]))
    draw({cover.PATH.name: cover.chosen_from(album.pictures)}, cover.PATH.parent, bare=True)
    print(f"Written to {cover.PATH}")


def _write_gallery():
    album = asyncio.run(collect(_listed("ONLY"), _listed("GAMES")))
    pictures = album.pictures
    folder = Path(os.environ.get("OUT") or "gallery")
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.glob("sheet-*.png"):
        old.unlink()
    if os.environ.get("TEXT"):
        sheets, sizes = {}, [None] * len(pictures)
        summary = [f"{len(pictures)} pictures, not measured."]
    else:
        from tests.gallery.drawing import draw  # noqa: PLC0415  It needs Playwright.

        sheets = {}
        for index, picture in enumerate(pictures):
            sheets.setdefault(_sheet_of(index), []).append(picture)
        sizes = draw(sheets, folder)
        summary = list(_summary(list(zip(pictures, sizes, strict=True))))
    report = "\n".join([*summary, *album.problems])
    listing = "\n\n".join(map(_entry, range(len(pictures)), pictures, sizes))
    for name, text in (
        ("summary.txt", report),
        ("listing.txt", listing),
        ("index.html", _index(report, sheets)),
    ):
        (folder / name).write_text(f"{text}\n", encoding="utf-8")
    print(report, f"Written to {folder}", sep="\n")


def _listed(variable):
    return [each.strip() for each in os.environ.get(variable, "").split(",") if each.strip()]


def _sheet_of(index):
    return f"sheet-{index // _ON_A_SHEET + 1:03}.png"


def _entry(index, picture, size):
    heading = f"=== {picture.name} · {picture.subject.module}"
    if size:
        button = f"button ends at {size['button']}" if size["button"] else "no button"
        heading += f" · {size['height']} px · {button} · {_sheet_of(index)}"
    return f"{heading}\n{picture.text}"


def _summary(measured):
    for kind in (SCREEN, FORM, CARD):
        sizes = [size for picture, size in measured if picture.kind == kind]
        whole = sum(each["height"] <= FOLD for each in sizes)
        low = sum(map(_is_low, sizes))
        yield f"{len(sizes)} {kind}s: {whole} whole in {FOLD} px, {low} with the main button below."
    for picture, size in measured:
        if _is_low(size):
            yield f"Main button ends at {size['button']}: {picture.name}"


def _is_low(size):
    return (size["button"] or 0) > FOLD


def _index(report, sheets):
    parts = ['<!doctype html><meta charset="utf-8"><title>Gallery</title>']
    parts.append(f"<details><summary>Summary</summary><pre>{escape(report)}</pre></details>")
    for name, pictures in sheets.items():
        subjects = escape(", ".join(dict.fromkeys(each.subject.name for each in pictures)))
        parts.append(f'<h2>{subjects}</h2><img src="{name}" alt="{subjects}" loading="lazy">')
    return "\n".join(parts)


if __name__ == "__main__":
    main()

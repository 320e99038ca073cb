"""Contact sheets, drawn in Chromium by the renderer and the styles of SimCord's preview."""

from base64 import b64encode
from copy import deepcopy
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlparse

from playwright.sync_api import sync_playwright
from simcord.preview._markdown import markdown_tokens  # SimCord has no public way to this.

from tests.gallery.campaigns import NAMES
from tests.gallery.guild import CHANNEL_NAMES, ROLE_NAMES
from tests.support.browser import CHROMIUM
from tests.support.limits import nodes

_WIDTH = 390
_FOLDERS = (Path(__file__).parent, Path(str(files("simcord.preview") / "static")))
_MENTIONS = {
    "users": {str(user.id): name for user, name in NAMES.items()},
    "roles": {str(role): name for role, name in ROLE_NAMES.items()},
    "channels": {str(channel): name for channel, name in CHANNEL_NAMES.items()},
}


def draw(sheets, folder, *, bare=False):
    """Save each sheet of pictures under its name, and give every picture's size, in order.

    A `bare` sheet has no captions and no fold.
    """
    sizes = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        # The window is a phone's too, since some of the styles ask how wide it is.
        page = browser.new_page(viewport={"width": _WIDTH, "height": 844})
        page.route("**/*", _serve_from_disk)
        page.goto("http://localhost/sheets.html")
        page.evaluate("bare => document.body.classList.toggle('bare', bare)", bare)
        for name, pictures in sheets.items():
            sizes += page.evaluate("each => show(each)", list(map(_for_the_preview, pictures)))
            box = page.locator("#sheet").bounding_box()
            page.screenshot(path=folder / name, full_page=True, clip=box)
    return sizes


def _serve_from_disk(route):
    name = urlparse(route.request.url).path.lstrip("/")
    if found := next((each / name for each in _FOLDERS if (each / name).is_file()), None):
        route.fulfill(path=found)
    else:
        route.abort()


def _for_the_preview(picture):
    components = deepcopy(picture.components)
    assets = {}
    for node in list(nodes(components)):
        if "content" in node:
            tokens = markdown_tokens(node["content"], "text_display", context=_MENTIONS)
            node["markdown_tokens"] = tokens
        if node.get("url", "").startswith("attachment://"):
            name = node["url"].removeprefix("attachment://")
            content = (picture.files or {}).get(name, b"")
            kind = "image/png" if name.endswith(".png") else "text/plain"
            node.update(asset_id=name, filename=name, content_type=kind, size=len(content))
            assets[name] = f"data:{kind};base64,{b64encode(content).decode()}"
    return {
        "name": picture.name,
        "title": picture.title,
        "private": picture.private,
        "components": components,
        "assets": assets,
    }

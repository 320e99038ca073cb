"""Discord's documented limits, checked on the JSON that the bot sends."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_STRING_MENU = 3
_TEXT_DISPLAY = 10


def nodes(tree: object) -> Iterator[Json]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for child in tree:
            yield from nodes(child)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def message_faults(body: Json) -> Iterator[str]:
    """Name each documented limit that a message breaks."""
    embeds, parts = body.get("embeds") or [], list(nodes(body.get("components")))
    sizes = [("content", len(body.get("content") or ""), 2000), ("embeds", len(embeds), 10)]
    texts = {"title": 256, "description": 4096, "name": 256, "value": 1024, "text": 2048}
    lengths = [(k, len(n[k]), texts[k]) for n in nodes(embeds) for k in texts if n.get(k)]
    sizes += [*lengths, ("embed text", sum(size for _, size, _ in lengths), 6000)]
    sizes += [("fields", len(embed.get("fields", [])), 25) for embed in embeds]
    sizes += [("components", sum(isinstance(part.get("type"), int) for part in parts), 40)]
    sizes += [("component text", sum(_length(part.get("content", "")) for part in parts), 4000)]
    for part in parts:
        sizes += [("custom_id", _length(part.get("custom_id", "")), 100)]
        sizes += [("label", _length(part.get("label") or ""), 80 if part.get("type") == 2 else 100)]
        sizes += [("option value", len(str(part.get("value", ""))) * ("type" not in part), 100)]
        sizes += [("select options", len(part.get("options", [])), 25)]
        if part.get("type") == _TEXT_DISPLAY and not part.get("content", "").strip():
            yield "an empty text"
        if part.get("type") == _STRING_MENU and not part.get("options"):
            yield "a menu with no options"
        elif "options" in part:
            yield from _menu_faults(part)
    optional = [part for part in parts if part.get("min_values") == 0]
    sizes += [("required menus that may be empty", sum(p.get("required", 1) for p in optional), 0)]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    sizes += [("repeated custom_ids", len(ids) - len(set(ids)), 0)]
    yield from (f"{name}: {size} > {limit}" for name, size, limit in sizes if size > limit)


def form_faults(form: Json) -> Iterator[str]:
    """Name each documented limit that a modal breaks."""
    labels = form["components"]
    sizes = [("title", _length(form["title"]), 45), ("questions", len(labels), 5)]
    sizes += [("custom_id", _length(form["custom_id"]), 100), ("no questions", not labels, 0)]
    for label in labels:
        field = label["component"]
        sizes += [("question", _length(label["label"]), 45)]
        sizes += [("max_length", field.get("max_length", 0), 4000)]
        sizes += [("value", len(field.get("value", "")), field.get("max_length", 4000))]
    yield from (f"{name}: {size} > {limit}" for name, size, limit in sizes if size > limit)
    yield from message_faults({"components": labels})


def _menu_faults(menu: Json) -> Iterator[str]:
    options = menu["options"]
    most = menu.get("max_values", 1)
    sizes = [
        ("least values", menu.get("min_values", 1), most),
        ("most values", most, len(options)),
        ("default options", sum(bool(each.get("default")) for each in options), most),
        ("repeated options", len(options) - len({each["value"] for each in options}), 0),
        ("blank options", sum(not (each["label"] and each["value"]) for each in options), 0),
    ]
    yield from (f"{name}: {size} > {limit}" for name, size, limit in sizes if size > limit)


def command_faults(command: Json) -> Iterator[str]:
    """Name each documented limit that a top-level command breaks."""
    parts = list(nodes(command))
    total = sum(len(str(n.get(k, ""))) for n in parts for k in ("name", "description", "value"))
    sizes = [("characters", total, 8000)]
    sizes += [(k, len(n.get(k) or []), 25) for n in parts for k in ("options", "choices")]
    sizes += [("description", len(n.get("description", "")), 100) for n in parts]
    yield from (
        f"/{command['name']} {k}: {size} > {limit}" for k, size, limit in sizes if size > limit
    )

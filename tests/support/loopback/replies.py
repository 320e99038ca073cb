"""What a test reads of the bot's answer."""

import asyncio
import re
import time
from dataclasses import dataclass, field

from tests.support.limits import Json, nodes

EPHEMERAL, LOADING, LAYOUT = 64, 128, 1 << 15
CDN = "https://cdn.invalid/attachments"


@dataclass
class Reply:
    """Everything the bot sent in answer to one interaction."""

    event: Json
    sent_at: float = field(default_factory=time.perf_counter)
    latency: float | None = None
    original: Json | None = None
    messages: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    form: Json | None = None
    choices: list[Json] = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)
    token_is_dead: bool = False

    @property
    def text(self) -> str:
        shown = {"content", "title", "description", "name", "value", "text", "label"}
        parts = [[m.get("content"), m.get("embeds"), m.get("components")] for m in self.messages]
        parts = [{"content": content, "rest": rest} for content, *rest in parts]
        return "\n".join(
            v for n in nodes(parts) for k, v in n.items() if k in shown and isinstance(v, str)
        )

    @property
    def private(self) -> bool:
        return bool(self.messages) and all(m["flags"] & EPHEMERAL for m in self.messages)

    @property
    def shown_files(self) -> list[str]:
        """Name the files that its messages show now."""
        urls = (each.get("url", "") for each in nodes(self.messages))
        return [re.split("[/?]", url)[-2] for url in urls if url.startswith(CDN)]

    def button(self, label: str) -> tuple[Json, Json] | None:
        """Find the first live button whose label matches the pattern, and its message."""
        for message in self.messages:
            for node in nodes(message["components"]):
                live = node.get("type") == 2 and not node.get("disabled")
                if live and re.search(label, node.get("label", ""), re.IGNORECASE):
                    return message, node
        return None

    def control(self, label: str) -> tuple[Json, Json] | None:
        """Give a message and a press on such a button or, failing one, on such a menu's option."""
        if found := self.button(label):
            return found[0], {"custom_id": found[1]["custom_id"], "component_type": 2}
        for message in self.messages:
            for menu in nodes(message["components"]):
                for option in menu.get("options", ()):
                    if re.search(label, option["label"], re.IGNORECASE):
                        pick = {"custom_id": menu["custom_id"], "values": [option["value"]]}
                        return message, pick | {"component_type": 3}
        return None

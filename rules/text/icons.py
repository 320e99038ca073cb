"""The few emoji that let the eye find things. The words beside one make sense without it."""

from enum import StrEnum


class Icon(StrEnum):
    """Each has one meaning, wherever it stands."""

    DONE = "✅"
    FAILED = "❌"
    WAITING = "⏳"
    WARNING = "⚠️"
    SECRET = "🔒"
    ROLL = "🎲"
    PURCHASE = "🛒"
    SALE = "🏷️"
    SHOP = "🏪"
    MONEY = "💰"
    RESHAPED = "🔀"
    THINGS = "🎒"
    DEAL = "🤝"
    CHARACTER = "👤"
    PARTY = "👥"
    LEVEL = "⭐"
    TRAINING = "📚"
    ACTIVITY = "🛠️"
    PROPERTY = "🏠"
    VEHICLE = "🛞"
    TIME = "🌙"
    UNDONE = "↩️"
    SETTINGS = "⚙️"

"""A bug is logged under an id, and users are given only that."""

import logging
import secrets

log = logging.getLogger(__name__)


def report_bug(error: Exception) -> str:
    """Log an error, and give what to tell whoever met it."""
    bug = secrets.token_hex(4)
    log.error("Bug %s", bug, exc_info=error)
    return f"Something broke on our side. Give the bot's host this id: {bug}"

"""Telling that a refusal names a field and the bound that it broke."""

import re


def broken(field, bound):
    """Give a pattern for such a refusal, as in `broken("amount", ">= 5")`."""
    return rf"books can hold\. .*{re.escape(bound)}.* - at `.*\.{field}\b"

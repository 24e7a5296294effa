"""The certificates that a look-up trusts.

These are Python's own, unless a higher layer replaces `context`: it takes a library to read the system's.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ssl import SSLContext


def _pythons_own() -> SSLContext:
    import ssl

    return ssl.create_default_context()


context: Callable[[], SSLContext] = _pythons_own

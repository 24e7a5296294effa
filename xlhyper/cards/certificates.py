"""The certificates that a look-up trusts. Reading the system's takes a library, so a higher layer hands them down."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ssl import SSLContext


def _pythons_own() -> SSLContext:
    import ssl

    return ssl.create_default_context()


context: Callable[[], SSLContext] = _pythons_own

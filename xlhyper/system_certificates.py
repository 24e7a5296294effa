"""The system's certificates, for look-ups. On a Mac, neither LibreOffice nor Python from python.org has its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xlhyper.cards import certificates

if TYPE_CHECKING:
    from ssl import SSLContext


def use() -> None:
    """Have every look-up trust them. Nothing is loaded until the first request."""
    certificates.context = _context


def _context() -> SSLContext:
    import ssl

    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

"""Packs a deal's record into a short token that fits in a link, and unpacks it again."""

import base64
import zlib

from chieubai.core.refusal import Refusal, RefusalCode

MAX_RECORD_BYTES = 20_000


def pack(record: str) -> str:
    """Compress a record's text into a URL-safe token."""
    return base64.urlsafe_b64encode(zlib.compress(record.encode(), 9)).decode().rstrip("=")


def unpack(token: str) -> str:
    """Return the record's text from a token. Raise a Refusal if the token is damaged or the record too large."""
    try:
        unzip = zlib.decompressobj()
        data = unzip.decompress(base64.urlsafe_b64decode(token + "=" * (-len(token) % 4)), MAX_RECORD_BYTES)
        if unzip.eof:
            return data.decode()
    except (ValueError, zlib.error):
        pass
    raise Refusal(RefusalCode.BAD_LINK, "this link doesn't hold a whole deal: it may have been cut short")

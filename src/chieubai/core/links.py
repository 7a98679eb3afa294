"""A record as the short text that stands for it in a link."""

import base64
import zlib

from chieubai.core.refusal import Refusal, RefusalCode

MAX_RECORD_BYTES = 20_000


def pack(record: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(record.encode(), 9)).decode().rstrip("=")


def unpack(token: str) -> str:
    try:
        unzip = zlib.decompressobj()
        data = unzip.decompress(base64.urlsafe_b64decode(token + "=" * (-len(token) % 4)), MAX_RECORD_BYTES)
        if unzip.eof:
            return data.decode()
    except (ValueError, zlib.error):
        pass
    raise Refusal(RefusalCode.BAD_LINK, "this link doesn't hold a whole deal: it may have been cut short")

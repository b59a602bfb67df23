"""A short cut for the usual case, in which one read brings one whole message (RFC 6455, 5.2).

Whatever else arrives, and everything malformed, is left to websockets' parser.
"""

from websockets.frames import Frame

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

_WHOLE_MESSAGE = (0x81, 0x82)  # The final frame, of text or of bytes, with no extension's bit.
_MASKED = 0x80
_TWO_BYTES_OF_LENGTH = 126


def lone_message(data: bytes) -> bytes | None:
    """The payload, if `data` is just one masked frame that holds a whole message of under 64 KiB."""
    size = len(data)
    if size < 6 or data[0] not in _WHOLE_MESSAGE:
        return None
    length = data[1] - _MASKED
    if length == _TWO_BYTES_OF_LENGTH:
        return apply_mask(data[8:], data[4:8]) if data[2] * 256 + data[3] == size - 8 else None
    return apply_mask(data[6:], data[2:6]) if size - 6 == length < _TWO_BYTES_OF_LENGTH else None


def least_size(frame: Frame) -> int:
    """The fewest bytes in which a client can have sent this frame."""
    length = len(frame.data)
    return length + (6 if length < _TWO_BYTES_OF_LENGTH else 8 if length < 1 << 16 else 14)

"""A short cut for the usual case, in which one read brings one whole message (RFC 6455, 5.2).

Whatever else arrives, and everything malformed, is left to websockets' parser.
"""

from websockets.frames import Frame

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

_WHOLE_TEXT, _WHOLE_BYTES = 0x81, 0x82  # A final frame, with no extension's bit.
_MASKED = 0x80
_TWO_BYTES_OF_LENGTH = 126


def lone_message(data: bytes) -> bytes | None:
    """The payload, if `data` is just one masked frame that holds a whole message of under 64 KiB."""
    size = len(data)
    if size < 6 or ((kind := data[0]) != _WHOLE_TEXT and kind != _WHOLE_BYTES):
        return None
    length = data[1] - _MASKED
    if size - 6 == length < _TWO_BYTES_OF_LENGTH:
        payload = apply_mask(data[6:], data[2:6])
    elif length == _TWO_BYTES_OF_LENGTH and data[2] * 256 + data[3] == size - 8:
        payload = apply_mask(data[8:], data[4:8])
    else:
        return None
    return payload if kind == _WHOLE_BYTES or payload.isascii() or is_utf8(payload) else None


def is_utf8(payload: bytes) -> bool:
    try:
        payload.decode()
    except UnicodeDecodeError:
        return False
    return True


def least_size(frame: Frame) -> int:
    """The fewest bytes in which a client can have sent this frame."""
    length = len(frame.data)
    return length + (6 if length < _TWO_BYTES_OF_LENGTH else 8 if length < 1 << 16 else 14)

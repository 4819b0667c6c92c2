"""Short, stable digests of content and of settings."""

from hashlib import sha256

import msgspec


def digest(value: object) -> str:
    """The first 128 bits of the SHA-256 of bytes, or of any other value's JSON."""
    return sha256(value if isinstance(value, bytes) else msgspec.json.encode(value)).hexdigest()[:32]


def number_of(text: str | bytes) -> int:
    """A digest that fits a bigint."""
    return int.from_bytes(sha256(text if isinstance(text, bytes) else text.encode()).digest()[:8], signed=True)

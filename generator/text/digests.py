"""Short digests, for identifiers, revisions and filenames."""

import hashlib


def compute_content_digest(content: bytes) -> str:
    """Return the first 16 hexadecimal digits of the SHA-256 of `content`."""
    return hashlib.sha256(content).hexdigest()[:16]


def compute_digest(*values: object) -> str:
    """Return a digest of the ASCII representation of `values`."""
    return compute_content_digest(ascii(values).encode())

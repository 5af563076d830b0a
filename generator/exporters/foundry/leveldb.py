"""Writes a LevelDB database whose entries are all in its write-ahead log, which LevelDB replays on opening."""

import struct
from collections.abc import Mapping
from functools import cache

_BLOCK_SIZE, _HEADER_SIZE = 32_768, 7
_FULL_RECORD, _FIRST_FRAGMENT, _MIDDLE_FRAGMENT, _LAST_FRAGMENT = 1, 2, 3, 4
_COMPARATOR_TAG, _LOG_NUMBER_TAG, _NEXT_FILE_NUMBER_TAG, _LAST_SEQUENCE_TAG = 1, 2, 3, 4
_PUT_TAG = 1
_MANIFEST_FILENAME, _LOG_NUMBER = "MANIFEST-000002", 3
_CRC32C_POLYNOMIAL, _CRC_MASK_DELTA, _UINT32_MAX = 0x82F63B78, 0xA282EAD8, 0xFFFFFFFF


def build_database_files(entries: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the files, by name, of a database that contains `entries`."""
    version_edit = (
        bytes([_COMPARATOR_TAG])
        + _prefix_length(b"leveldb.BytewiseComparator")
        + bytes([_LOG_NUMBER_TAG, _LOG_NUMBER, _NEXT_FILE_NUMBER_TAG, _LOG_NUMBER + 1, _LAST_SEQUENCE_TAG, 0])
    )
    # The header has the first sequence number and the entry count.
    write_batch = struct.pack("<QI", 1, len(entries)) + b"".join(
        bytes([_PUT_TAG]) + _prefix_length(key.encode()) + _prefix_length(value)
        for key, value in entries.items()
    )
    return {
        "CURRENT": f"{_MANIFEST_FILENAME}\n".encode(),
        _MANIFEST_FILENAME: _encode_log(version_edit),
        f"{_LOG_NUMBER:06}.log": _encode_log(write_batch),
    }


def _prefix_length(content: bytes) -> bytes:
    """Return `content` after its length as a varint."""
    length, varint = len(content), bytearray()
    while length > 0x7F:
        varint.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes([*varint, length]) + content


def _encode_log(record: bytes) -> bytes:
    """Return a log file of one `record`, with one fragment in each block."""
    fragment_size = _BLOCK_SIZE - _HEADER_SIZE
    fragments = [record[offset : offset + fragment_size] for offset in range(0, len(record), fragment_size)]
    fragment_types = (
        [_FIRST_FRAGMENT, *[_MIDDLE_FRAGMENT] * (len(fragments) - 2), _LAST_FRAGMENT]
        if len(fragments) > 1
        else [_FULL_RECORD]
    )
    return b"".join(
        struct.pack(
            "<IHB", _compute_checksum(bytes([fragment_type]) + fragment), len(fragment), fragment_type
        )
        + fragment
        for fragment_type, fragment in zip(fragment_types, fragments, strict=True)
    )


def _compute_checksum(content: bytes) -> int:
    """Return the CRC-32C of `content`, masked as LevelDB stores it."""
    crc_table, crc = _build_crc_table(), _UINT32_MAX
    for byte in content:
        crc = crc_table[(crc ^ byte) & 0xFF] ^ (crc >> 8)
    crc ^= _UINT32_MAX
    return ((crc >> 15 | crc << 17) + _CRC_MASK_DELTA) & _UINT32_MAX


@cache
def _build_crc_table() -> list[int]:
    crc_table = list(range(256))
    for _ in range(8):
        crc_table = [(crc >> 1) ^ (_CRC32C_POLYNOMIAL * (crc & 1)) for crc in crc_table]
    return crc_table

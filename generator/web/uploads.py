"""Files that the browser sends. They are kept in the output directory, because later re-rolls read them."""

import re
from pathlib import Path

from generator.errors import GrimoireError
from generator.storage.transaction import write_files
from generator.text.digests import compute_content_digest
from generator.text.filenames import make_file_stem

DIRECTORY_NAME = ".uploads"
MAX_UPLOAD_BYTES = 20_000_000


def save_upload(output_directory: Path, filename: str, content: bytes) -> str:
    """Return the upload's id. The suffix of `filename` is kept, because it selects the reader."""
    upload_id = compute_content_digest(ascii(filename).encode() + content)
    suffix = match[0] if (match := re.search(r"\.[A-Za-z0-9]{1,12}$", filename)) else ""
    safe_name = make_file_stem(filename.removesuffix(suffix)) + suffix
    write_files({output_directory / DIRECTORY_NAME / upload_id / safe_name: content}, overwrite=True)
    return upload_id


def find_upload(output_directory: Path, upload_id: str) -> Path:
    if re.fullmatch("[0-9a-f]{16}", upload_id):
        for file in (output_directory / DIRECTORY_NAME / upload_id).glob("[!.]*"):
            return file.absolute()
    raise GrimoireError(f"Upload {upload_id!r:.40} was not found. Choose the file again.")

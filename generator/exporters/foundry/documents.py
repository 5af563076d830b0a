"""The fields that all Foundry documents share, and the image files that they refer to."""

from dataclasses import dataclass, field
from typing import Any

from generator.text.digests import compute_content_digest
from generator.text.english import strip_control_characters

type DocumentData = dict[str, Any]

NO_ACCESS, OBSERVER, INHERIT = 0, 2, -1
# Foundry migrates a document from an older version, and rejects one from a newer version.
CORE_VERSION = "13.341"


@dataclass(frozen=True)
class Module:
    """`image_files` holds the contents of the images added so far, by path within the module."""

    id: str
    image_files: dict[str, bytes] = field(default_factory=dict)

    def add_image(self, content: bytes, suffix: str) -> str:
        """Return the image's URL. The filename is a digest, so players cannot guess that of a GM's map."""
        path = f"images/{compute_content_digest(content)}{suffix}"
        self.image_files[path] = content
        return f"modules/{self.id}/{path}"

    def format_uuid(self, pack_name: str, document_type: str, document_id: str) -> str:
        return f"Compendium.{self.id}.{pack_name}.{document_type}.{document_id}"


def build_common_fields(document_id: str, name: str, ownership_level: int) -> DocumentData:
    """Foundry rejects a blank `name`."""
    return {
        "_id": document_id,
        "name": strip_control_characters(name).strip() or "Untitled",
        "ownership": {"default": ownership_level},
        "_stats": {"coreVersion": CORE_VERSION},
    }


def get_ownership_level(*, for_gm: bool) -> int:
    return NO_ACCESS if for_gm else OBSERVER

"""Makes the command's imports lazy, so that it loads only the modules whose names it uses."""

import sys

# These import many modules that a typical command never uses. Only their imports of _DEFERRED_PACKAGES are
# deferred, because others may have side effects.
_LIBRARIES = frozenset({"markovify", "pydantic", "typer"})
# The filter also applies to `lazy` statements, which these standard modules have.
_LAZY_STANDARD_MODULES = frozenset({
    "collections", "contextlib", "dataclasses", "difflib", "inspect", "pathlib", "pkgutil", "tokenize", "traceback",
    "typing",
})  # fmt: skip
_LIBRARY_IMPORTERS = _LIBRARIES | _LAZY_STANDARD_MODULES
_DEFERRED_PACKAGES = sys.stdlib_module_names | {"shellingham", "unidecode"}


def defer_imports() -> None:
    """Apply `is_import_deferred` to every later module-level import in this process."""
    sys.set_lazy_imports_filter(is_import_deferred)
    sys.set_lazy_imports("all")


def is_import_deferred(importer: str | None, module_name: str, _fromlist: tuple[str, ...] | None) -> bool:
    importer_package = (importer or "").partition(".")[0]
    return importer_package == "generator" or (
        importer_package in _LIBRARY_IMPORTERS and module_name.partition(".")[0] in _DEFERRED_PACKAGES
    )

"""Joins the separately rendered chunks of one document, with their bookmarks, links and structure trees."""

import io
from collections.abc import Collection, Sequence
from itertools import batched, chain
from typing import Any, NamedTuple

lazy import pydyf

# Every `pydyf.PDF` starts with the free object, the page tree and the catalog.
_INITIAL_OBJECT_COUNT = 3


class PdfChunk(NamedTuple):
    """The objects of a tagged `pydyf.PDF`, indexed by object number, and its document information."""

    objects: list[Any]
    information: Any

    @property
    def page_count(self) -> int:
        return int(self.objects[1]["Count"])


def detach_chunk(pdf: Any, placeholder_anchors: Collection[str]) -> PdfChunk:
    """Move the objects out of `pdf`, in a picklable form. `placeholder_anchors` are defined by other chunks."""
    if placeholder_anchors:
        destinations = pdf.catalog["Names"]["Dests"]["Names"]
        destinations[:] = chain.from_iterable(
            pair
            for pair in batched(destinations, 2, strict=True)
            if pair[0].string not in placeholder_anchors
        )
    objects = [_copy_stream(item) if isinstance(item, pydyf.Stream) else item for item in pdf.objects]
    del pdf.objects[_INITIAL_OBJECT_COUNT:]
    return PdfChunk(objects, pdf.info)


def _copy_stream(stream: Any) -> Any:
    """Return `stream` without its references to WeasyPrint's fonts and image cache."""
    return pydyf.Stream([getattr(item, "data", item) for item in stream.stream], stream.extra)


def set_page_labels(pdf: Any, page_labels: Sequence[str]) -> None:
    """Label the pages, unless one overflowed its estimate, which would put the labels on the wrong pages."""
    if len(page_labels) != pdf.pages["Count"]:
        return
    number_tree = pydyf.Array()
    for page_index, label in enumerate(page_labels):
        number_tree += page_index, pydyf.Dictionary({"P": pydyf.String(label)})
    pdf.catalog["PageLabels"] = pydyf.Dictionary({"Nums": number_tree})


def merge_chunks(chunks: Sequence[PdfChunk], page_labels: Sequence[str]) -> bytes:
    """Return one PDF with the pages of `chunks`, whose objects are modified."""
    pdf = pydyf.PDF()
    pdf.info = chunks[0].information
    roots: dict[str, Any] = {}
    destinations: list[tuple[Any, ...]] = []
    for chunk_index, chunk in enumerate(chunks):
        catalog = _append_chunk(pdf, roots, chunk, chunk_index)
        pdf.catalog.update(catalog | pdf.catalog)
        destinations += batched(
            catalog["Names"]["Dests"]["Names"] if "Names" in catalog else (), 2, strict=True
        )
    if destinations:
        destinations.sort(key=lambda destination: destination[0].string)
        pdf.catalog["Names"]["Dests"]["Names"] = pydyf.Array(chain.from_iterable(destinations))
    set_page_labels(pdf, page_labels)
    pdf.write(buffer := io.BytesIO(), compress=True)
    return buffer.getvalue()


def _resolve_reference(objects: Sequence[Any], reference: bytes) -> Any:
    return objects[int(reference.split()[0])]


def _find_roots(chunk: PdfChunk) -> dict[str, Any]:
    """Return the objects of `chunk` of which a PDF has only one."""
    catalog = chunk.objects[2]
    structure_root = _resolve_reference(chunk.objects, catalog["StructTreeRoot"])
    references = {
        "structure": catalog["StructTreeRoot"],
        "document": structure_root["K"][0],
        "parent_tree": structure_root["ParentTree"],
        "outline": catalog.get("Outlines"),
    }
    return {
        name: _resolve_reference(chunk.objects, reference)
        for name, reference in references.items()
        if reference
    }


def _append_chunk(pdf: Any, roots: dict[str, Any], chunk: PdfChunk, chunk_index: int) -> Any:
    """Add the objects of `chunk` to `pdf`, extend `roots` with its own, and return its catalog."""
    chunk_roots = _find_roots(chunk)
    duplicate_roots = {name: root for name, root in chunk_roots.items() if name in roots}
    new_references = {root.reference: roots[name].reference for name, root in duplicate_roots.items()}
    key_offset = len(roots["parent_tree"]["Nums"]) // 2 if roots else 0
    for old_number, pdf_object in enumerate(chunk.objects[_INITIAL_OBJECT_COUNT:], _INITIAL_OBJECT_COUNT):
        if (old_reference := b"%d 0 R" % old_number) in new_references:
            continue
        if isinstance(pdf_object, dict):
            _make_identifiers_unique(pdf_object, key_offset, chunk_index)
        is_page = isinstance(pdf_object, dict) and pdf_object.get("Type") == "/Page"
        (pdf.add_page if is_page else pdf.add_object)(pdf_object)
        new_references[old_reference] = pdf_object.reference
    _replace_references(chunk.objects[2:], new_references)
    roots.update(chunk_roots | roots)
    if "document" in duplicate_roots:
        roots["document"]["K"] += chunk_roots["document"]["K"]
        for key, parents in batched(chunk_roots["parent_tree"]["Nums"], 2, strict=True):
            roots["parent_tree"]["Nums"] += key + key_offset, parents
    if "outline" in duplicate_roots:
        _append_bookmarks(pdf, roots["outline"], chunk_roots["outline"])
    return chunk.objects[2]


def _make_identifiers_unique(dictionary: dict[str, Any], key_offset: int, chunk_index: int) -> None:
    """Offset a parent tree key. Change a font's subset tag, since each chunk embeds a different subset."""
    for name in dictionary.keys() & {"StructParent", "StructParents"}:
        dictionary[name] += key_offset
    for name in dictionary.keys() & {"BaseFont", "FontName"}:
        dictionary[name] = b"/%c%s" % (ord("A") + chunk_index % 26, dictionary[name][2:])


def _replace_references(container: Any, new_references: dict[bytes, bytes]) -> None:
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):
        if isinstance(value, bytes):
            container[key] = new_references.get(value, value)
        elif isinstance(value, dict | list):
            _replace_references(value, new_references)
        elif isinstance(value, pydyf.Stream):
            _replace_references(value.extra, new_references)


def _append_bookmarks(pdf: Any, outline: Any, chunk_outline: Any) -> None:
    _resolve_reference(pdf.objects, outline["Last"])["Next"] = chunk_outline["First"]
    _resolve_reference(pdf.objects, chunk_outline["First"])["Prev"] = outline["Last"]
    outline.update(Last=chunk_outline["Last"], Count=outline["Count"] + chunk_outline["Count"])

"""Table entries that describe a book as an object, and the parts of an open premise."""

from typing import Annotated, ClassVar

from pydantic import Field

from generator.content.schema.entry import Entry, Id, NonEmpty, Text
from generator.model.appearance import BuiltInStyle, Cover, Wear
from generator.model.options import MAX_OWNERS


class Compiler(Entry):
    id: Id
    role: Text
    titles: NonEmpty[Text]
    preface: Text
    truth: Text


class Find(Entry):
    id: Id | None = None
    text: Text
    catch: Text


class Binding(Entry):
    id: Id | None = None
    style: BuiltInStyle
    text: Text
    cover: Cover
    wear: tuple[Wear, ...] = ()


class Beat(Entry):
    """One note of the story, written by owner number `by`, `later` years after acquiring the book."""

    by: Annotated[int, Field(ge=1, le=MAX_OWNERS)]
    later: Annotated[int, Field(ge=0, le=60)] = 0
    text: Text


class Story(Entry):
    SLOTS: ClassVar = {"*": "first second third compiler patron nexus town"}

    id: Id
    title: Text
    truth: Text
    lead: Text
    beats: NonEmpty[Beat]
    ending: Text

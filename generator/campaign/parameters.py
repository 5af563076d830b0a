"""Parameters that several campaign actions share."""

from typing import Annotated

from generator.model.parameter import Parameter

CasterName = Annotated[str, Parameter("The caster's name.", metavar="CASTER")]
SpellName = Annotated[int | str, Parameter("The spell's page, or all or part of its name.", metavar="SPELL")]
BookName = Annotated[
    str | None, Parameter("The book's title. By default, a page is of the latest book.", metavar="TITLE")
]

"""Formats the parameter lists of a command's help."""

from typing import Any, override

from typer.core import TyperCommand


class MetavarCommand(TyperCommand):
    """Lists a positional argument by its metavar alone. Typer would append its Python type, such as `<str>`."""

    @override
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for heading, parameter_type in (("Arguments", "argument"), ("Options", "option")):
            help_records = [
                (parameter.metavar if parameter_type == "argument" else help_record[0], help_record[1])
                for parameter in self.get_params(ctx)
                if parameter.param_type_name == parameter_type
                and (help_record := parameter.get_help_record(ctx))
            ]
            if help_records:
                with formatter.section(heading):
                    formatter.write_dl(help_records)

"""Divides the cases of a parametrized test between the default run and `pytest -m sweep`."""

import pytest


def mark_sweep_cases(cases, quick_slice=slice(1)):
    """Mark each of `cases` as `sweep`, except those in `quick_slice`. A tuple holds several arguments."""
    cases = list(cases)
    quick_indexes = range(len(cases))[quick_slice]
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else (case,)),
            marks=() if index in quick_indexes else pytest.mark.sweep,
        )
        for index, case in enumerate(cases)
    ]

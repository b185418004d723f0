"""Leaves part of a long sweep to `make test-slow`."""

import pytest


def some_slow(cases, *slow):
    """Parameters from a mapping of each id to its values. Those with an id in `slow` are marked so."""
    assert cases.keys() >= set(slow)
    return [
        pytest.param(*values, id=id_, marks=[pytest.mark.slow] * (id_ in slow))
        for id_, values in cases.items()
    ]

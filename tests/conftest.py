from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")


@pytest.fixture
def evening_of(tmp_path):
    """Makes a Table with that many guests seated."""
    from support.table import Evening

    with ExitStack() as stack:
        yield lambda guests, folder="data", **options: stack.enter_context(
            closing(Evening(tmp_path / folder, guests, **options))
        )

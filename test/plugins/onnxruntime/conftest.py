import numpy as np
import pytest

pytest.register_assert_rewrite("comparing")


@pytest.fixture
def rng():
    return np.random.default_rng(7)

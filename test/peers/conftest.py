import zlib
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pytest

import cases

errors: defaultdict[tuple[str, str], list[float]] = defaultdict(list)


@pytest.fixture
def rng(request: pytest.FixtureRequest) -> np.random.Generator:
    """Seeded by the test's name, so that a test draws the same cases alone or with others."""
    return np.random.default_rng(zlib.crc32(request.node.name.encode()))


@pytest.fixture(autouse=True)
def gather_errors(request: pytest.FixtureRequest) -> Iterator[None]:
    yield
    words = [request.path.stem, request.node.originalname]
    name = " ".join(word.removeprefix("test_") for word in words)
    if like := getattr(request.node, "callspec", None) and request.node.callspec.params.get("like"):
        name += f" {like}"
    for dtype, error in cases.comparisons:
        errors[name, dtype].append(error)
    cases.comparisons.clear()


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    terminalreporter.section("comparisons, and the largest error")
    for (name, dtype), found in errors.items():
        terminalreporter.line(f"{name:66} {dtype:8} {len(found):5} {max(found):9.2g}")

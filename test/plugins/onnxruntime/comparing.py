import numpy as np

import sessions
from models import one_node

FLOAT_TOLERANCE = 2e-5


def noise(rng, shape, dtype=np.float32):
    """In [0, 1], or from 0 to an integer type's greatest value."""
    if np.issubdtype(dtype, np.integer):
        return rng.integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)
    return rng.random(shape).astype(dtype)


def floats(*values):
    return np.array(values, np.float32)


def integers(*values):
    return np.array(values, np.int64)


def run(session, inputs):
    (output,) = session.run(None, {arg.name: inputs[arg.name] for arg in session.get_inputs()})
    return output


def assert_within(actual, expected, tolerance):
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    if tolerance == 0:
        np.testing.assert_array_equal(actual, expected)
    else:
        np.testing.assert_allclose(actual.astype(float), expected, rtol=0, atol=tolerance)


def assert_like_cpu(operator, cases, tolerance=FLOAT_TOLERANCE, **settings):
    """Runs every case through one session of the plugin, with no fallback."""
    model = one_node(operator, cases[0], **settings)
    plugin, cpu = sessions.on_plugin(model), sessions.on_cpu(model)
    for inputs in cases:
        assert_within(run(plugin, inputs), run(cpu, inputs), tolerance)

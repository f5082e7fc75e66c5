import re

import sessions
from comparing import floats, noise, run
from models import one_node

INFO = 1
BOUND = 128


def test_plans_are_reused_and_bounded(capfd, rng):
    def counts_after(*heights):
        for height in heights:
            inputs["x"] = noise(rng, (1, 2, height, 16))
            assert (run(session, inputs) == inputs["x"].repeat(2, 2).repeat(2, 3)).all()
        lines = re.findall(r"plans made: (\d+), held: (\d+)", capfd.readouterr().err)
        return [(int(made), int(held)) for made, held in lines]

    inputs = {"x": noise(rng, (1, 2, 8, 16)), "scales": floats(1, 1, 2, 2)}
    session = sessions.session(one_node("Resize", inputs), {}, log_level=INFO)
    assert counts_after(8, 9, 8, 9) == [(1, 1), (2, 2)]
    assert counts_after(*range(10, 210))[-1] == (202, BOUND)
    assert counts_after(209) == []
    assert counts_after(8) == [(203, BOUND)]

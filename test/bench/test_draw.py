import csv

import draw

LINES = [line for line in draw.CENSUS.read_text().splitlines() if not line.startswith("#")]
CENSUS = list(csv.DictReader(LINES, delimiter="\t"))


def drawn(seed):
    return list(map(draw.Neighbours(seed).of, CENSUS))


def test_a_seed_gives_one_table():
    assert drawn(1) == drawn(1)
    assert drawn(1) != drawn(2)


def test_the_census_has_the_batches_of_a_draw():
    assert len(CENSUS) >= 120
    assert [int(row["gpu_batch"]) for row in CENSUS] == list(map(draw.gpu_batch, CENSUS))


def test_neighbours_have_other_sizes_types_and_layouts():
    pairs = list(zip(CENSUS, drawn(1), strict=True))
    changed = {name: sum(old[name] != new[name] for old, new in pairs) for name in CENSUS[0]}
    assert changed["input"] > 145
    assert min(changed["dtype"], changed["layout"]) > 15
    assert changed["op"] == changed["mode"] == changed["options"] == changed["bound"] == 0

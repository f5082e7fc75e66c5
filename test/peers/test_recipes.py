"""The manual's recipes against the models' real preprocessors."""

import numpy as np
import pytest
import torch
import transformers
from PIL import Image

import manual
import ours
import preprocessors
from cases import assert_within, noise

MODELS = ["ImageNet", "CLIP", "SigLIP", "DINOv2", "DETR", "Qwen2-VL", "Depth Anything", "YOLO"]
SHAPES = [(480, 640), (640, 427), (1080, 1920), (224, 224), (333, 500), (853, 1280), (37, 91)]
# Float32's rounding. One 8-bit step is 0.004 or more.
TOLERANCE = 2e-6


def planar(picture):
    return picture.transpose(2, 0, 1)[None]


def test_the_manual_has_every_recipe():
    assert list(manual.OPTIONS) == list(manual.CALLS) == MODELS


@pytest.mark.parametrize("like", MODELS)
def test_commands(rng, tmp_path, like):
    for shape in SHAPES:
        picture = noise(rng, (*shape, 3), np.uint8)
        Image.fromarray(picture).save(tmp_path / "in.png", compress_level=0)
        actual = manual.run_command(tmp_path / "in.png", manual.OPTIONS[like])
        assert_within(actual, preprocessors.of_model(like)(picture), TOLERANCE, shape)


@pytest.mark.parametrize("like", MODELS)
def test_calls(rng, like):
    for shape in rng.integers(60, 900, (20, 2)):
        picture = noise(rng, (*shape, 3), np.uint8)
        resize, geometry = manual.call_of(like)
        actual = ours.resize(resize, planar(picture), geometry=geometry, dtype=np.float32)
        assert_within(actual, preprocessors.of_model(like)(picture), TOLERANCE, shape)


@pytest.mark.parametrize("like", MODELS[1:-1])
def test_commands_for_the_torchvision_backend(rng, tmp_path, like):
    options = ["--like", "torch", "--antialias", *manual.OPTIONS[like][2:]]
    for shape in SHAPES[:2]:
        picture = noise(rng, (*shape, 3), np.uint8)
        Image.fromarray(picture).save(tmp_path / "in.png", compress_level=0)
        expected = preprocessors.of_model(like, "torchvision")(picture)
        assert_within(manual.run_command(tmp_path / "in.png", options), expected, TOLERANCE, shape)


@pytest.mark.parametrize(
    ("mode", "name"),
    [("RGB", "in.jpg"), ("L", "in.jpg"), ("CMYK", "in.jpg"), ("RGBA", "in.png"), ("P", "in.png")],
)
def test_kinds_of_file(rng, tmp_path, mode, name):
    picture = Image.frombytes(mode, (401, 300), rng.bytes(401 * 300 * len(mode)))
    if mode == "P":
        picture.putpalette(rng.bytes(768))
    picture.save(tmp_path / name)
    with Image.open(tmp_path / name) as saved:
        expected = preprocessors.of_model("CLIP")(np.asarray(saved.convert("RGB")))
    actual = manual.run_command(tmp_path / name, manual.OPTIONS["CLIP"])
    assert_within(actual, expected, TOLERANCE)


def test_dinov2_cannot_tell_our_input_from_its_own(tmp_path):
    with Image.open(manual.ROOT / "docs/filters.png") as drawing:
        picture = drawing.convert("RGB").resize((640, 427))
    picture.save(tmp_path / "in.png")
    model = transformers.AutoModel.from_pretrained(preprocessors.DINOV2)

    def hidden_states(pixels):
        with torch.no_grad():
            return model(torch.from_numpy(pixels)).last_hidden_state.numpy()

    expected = hidden_states(preprocessors.of_model("DINOv2")(np.asarray(picture)))
    options = manual.OPTIONS["DINOv2"]
    assert_within(hidden_states(manual.run_command(tmp_path / "in.png", options)), expected, 1e-3)

    # torchvision's rules move this crop by one pixel.
    shifted = [word.replace("transformers", "torchvision") for word in options]
    assert (
        np.abs(hidden_states(manual.run_command(tmp_path / "in.png", shifted)) - expected).max() > 1
    )

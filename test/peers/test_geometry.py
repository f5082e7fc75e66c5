"""Each preprocessor's rounding of lengths, and its place for a crop or a letterbox."""

import numpy as np
import pytest
from PIL import Image
from torchvision.transforms import v2
from torchvision.transforms.functional import _compute_resized_output_size as torchvision_size
from transformers import image_transforms, image_utils
from transformers.models.dpt import image_processing_pil_dpt as dpt
from transformers.models.qwen2_vl import image_processing_pil_qwen2_vl as qwen

import ours
import preprocessors
from cases import assert_within, noise


def blank(shape):
    return np.broadcast_to(np.uint8(0), (1, 1, *shape))


def dpt_size(shape, size, multiple, keep_aspect_ratio):
    found = dpt.get_resize_output_image_size(blank(shape), size, keep_aspect_ratio, multiple)
    return found.height, found.width


def ultralytics_size(shape, size):
    return preprocessors.LetterBox(size).get_params({"img": blank(shape)[0, 0]})["new_unpad"][::-1]


# From a shape and two lengths, a < b, to our geometry and the preprocessor's answer.
RULES = {
    "torchvision shortest": lambda s, a, b: ({"shortest_edge": a}, torchvision_size(s, [a])),
    "torchvision both edges": lambda s, a, b: (
        {"shortest_edge": a, "longest_edge": b},
        torchvision_size(s, [a], b),
    ),
    "torchvision longest": lambda s, a, b: (
        {"fit": "not_larger", "height": b, "width": b},
        torchvision_size(s, None, b, allow_size_none=True),
    ),
    "transformers shortest": lambda s, a, b: (
        {"shortest_edge": a},
        image_transforms.get_resize_output_image_size(
            blank(s)[0], a, False, None, "channels_first"
        ),
    ),
    "transformers both edges": lambda s, a, b: (
        {"shortest_edge": a, "longest_edge": b},
        image_transforms.get_size_with_aspect_ratio(s, a, b),
    ),
    "transformers not larger": lambda s, a, b: (
        {"fit": "not_larger", "height": a, "width": b},
        image_utils.get_image_size_for_max_height_width(s, a, b),
    ),
    "transformers budget": lambda s, a, b: (
        {"multiple": 28, "min_pixels": a * a, "max_pixels": b * b},
        qwen.smart_resize(*s, 28, a * a, b * b),
    ),
    "transformers multiple": lambda s, a, b: (
        {"multiple": 14, "height": a, "width": b},
        dpt_size(s, (a, b), 14, False),
    ),
    "transformers least change": lambda s, a, b: (
        {"fit": "least_change", "multiple": 14, "height": b, "width": a},
        dpt_size(s, (b, a), 14, True),
    ),
    "ultralytics not larger": lambda s, a, b: (
        {"fit": "not_larger", "height": a, "width": b},
        ultralytics_size(s, (a, b)),
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_lengths(rng, rule):
    resize = ours.preset("pillow", "linear")
    # Short lengths tie often.
    for longest in [40, 3000]:
        for height, width, a, more in rng.integers(1 + longest // 200, longest, (2500, 4)).tolist():
            fields, expected = RULES[rule]((height, width), a, a + more)
            geometry = ours.geometry(rule.split()[0], **fields)
            if min(expected) == 0:
                with pytest.raises(RuntimeError, match=f"height {height} and width {width}"):
                    ours.shape_by_geometry(resize, blank((height, width)), geometry)
            else:
                shape = ours.shape_by_geometry(resize, blank((height, width)), geometry)
                assert shape[2:] == list(expected), (height, width, fields)


def small_cases(rng):
    """Pictures, each with a height, a width and an edge, so that crops both cut and pad."""
    for height, width, *lengths in rng.integers(20, 50, (40, 5)).tolist():
        yield noise(rng, (height, width, 3), np.uint8), *lengths


def check(operation, picture, geometry, expected):
    source = picture.transpose(2, 0, 1)[None]
    actual = ours.resize(operation, source, geometry=geometry, dtype=np.float32)
    assert_within(actual, np.asarray(expected), 0, picture.shape)


@pytest.mark.parametrize("fit", ["crop", "letterbox"])
def test_torchvision_places(rng, fit):
    for picture, height, width, edge in small_cases(rng):
        if fit == "crop":
            resize, fields = v2.Resize(edge), {"shortest_edge": edge}
        else:
            resize, fields, width = v2.Resize(None, max_size=height), {}, height
        steps = v2.Compose([resize, v2.CenterCrop((height, width)), v2.PILToTensor()])
        geometry = ours.geometry("torchvision", fit, height=height, width=width, **fields)
        expected = steps(Image.fromarray(picture))[None]
        check(ours.preset("pillow", "linear"), picture, geometry, expected)


@pytest.mark.parametrize("fit", ["crop", "letterbox"])
@pytest.mark.parametrize(("like", "backend"), [("pillow", "pil"), ("torch", "torchvision")])
def test_transformers_places(rng, like, backend, fit):
    for picture, height, width, edge in small_cases(rng):
        size = {"height": height, "width": width}
        if fit == "crop":
            family, fields = "CLIP", {"shortest_edge": edge}
            settings = {"size": fields, "crop_size": size}
        else:
            family, fields = "Detr", {}
            settings = {"size": {"max_height": height, "max_width": width}, "pad_size": size}
        settings.update(resample=Image.Resampling.BILINEAR, do_rescale=False, do_normalize=False)
        processor = preprocessors.processor(family, backend, **settings)
        geometry = ours.geometry("transformers", fit, **size, **fields)
        expected = preprocessors.process(processor, picture)
        check(ours.preset(like, "linear", antialias=True), picture, geometry, expected)


@pytest.mark.parametrize("stride", [0, 8])
def test_ultralytics_places(rng, stride):
    for picture, height, width, _ in small_cases(rng):
        operation = ours.preset("opencv", "linear")
        operation.fill = 114
        size = {"height": height, "width": width}
        geometry = ours.geometry("ultralytics", "letterbox", **size, multiple=stride)
        expected = preprocessors.letterbox(picture, (height, width), stride)
        check(operation, picture, geometry, expected)

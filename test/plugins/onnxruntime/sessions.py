"""ONNX Runtime sessions with and without the plugin."""

import functools
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import onnx
import onnxruntime

PROVIDER = "clresample"
ERRORS = 3  # a log level: the host warns about every model that two providers share
IS_LATER_HOST = not onnxruntime.__version__.startswith("1.24.")
NO_FALLBACK = {"session.disable_cpu_ep_fallback": "1"}
LIBRARY_BUILD = Path(os.environ["CLRESAMPLE_BUILD_DIR"])
PLUGIN_BUILD = LIBRARY_BUILD / "plugins/onnxruntime"
PLUGIN = PLUGIN_BUILD / "lib/libonnxruntime_clresample.so"


@functools.cache
def devices() -> list[onnxruntime.OrtEpDevice]:
    onnxruntime.register_execution_provider_library(PROVIDER, str(PLUGIN))
    return [device for device in onnxruntime.get_ep_devices() if device.ep_name == PROVIDER]


def session(
    model: onnx.ModelProto,
    plugin: Mapping[str, str] | None,
    config: Mapping[str, str] | None = None,
    *,
    threads: int = 0,
    log_level: int = 2,
) -> onnxruntime.InferenceSession:
    """`plugin` holds the provider's options, or is None for the CPU provider alone."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = log_level
    options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
    for key, value in (config or {}).items():
        options.add_session_config_entry(key, value)
    if plugin is not None:
        options.add_provider_for_devices(devices(), dict(plugin))
    # Python would otherwise answer an error by running again on the CPU.
    return onnxruntime.InferenceSession(model.SerializeToString(), options, enable_fallback=False)


def on_cpu(model: onnx.ModelProto) -> onnxruntime.InferenceSession:
    return session(model, None)


def on_plugin(model: onnx.ModelProto, **options: str) -> onnxruntime.InferenceSession:
    """Fails unless the plugin takes every node."""
    return session(model, options, NO_FALLBACK)


def on_both(model: onnx.ModelProto, **options: str) -> onnxruntime.InferenceSession:
    """The plugin takes every node that it can."""
    return session(model, {"threshold": "0"} | options)


def taken(loaded: onnxruntime.InferenceSession) -> Counter[str]:
    """The nodes that the host gave to the plugin, by operator."""
    parts = loaded.get_provider_graph_assignment_info()
    return Counter(
        node.op_type for part in parts if part.ep_name == PROVIDER for node in part.get_nodes()
    )

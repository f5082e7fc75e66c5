"""The peers, in the order in which they run."""

from typing import NamedTuple


class Peer(NamedTuple):
    title: str
    module: str
    function: str  # from a Case to its Variants
    package: str | None  # whose version the report names
    compiles: bool = False
    needs_gpu: bool = False


PEERS = {
    "torch": Peer("PyTorch", "torch_peer", "eager_variants", "torch"),
    "opencv": Peer("OpenCV", "opencv_peer", "variants", "cv2"),
    "npp": Peer("NPP", "npp_peer", "variants", None, needs_gpu=True),
    "compile": Peer("torch.compile", "torch_peer", "compiled_variants", None, compiles=True),
}

"""A model's arrays as the bytes of an .npz file."""

from io import BytesIO

import numpy as np


def pack(arrays: dict[str, np.ndarray]) -> bytes:
    packed = BytesIO()
    halved = {
        name: array.astype(np.float16) if array.dtype == np.float32 else array
        for name, array in arrays.items()
    }
    np.savez(packed, allow_pickle=False, **halved)
    return packed.getvalue()


def unpack(packed: bytes | memoryview) -> dict[str, np.ndarray]:
    return {
        name: array.astype(np.float32) if array.dtype == np.float16 else array
        for name, array in np.load(BytesIO(packed), allow_pickle=False).items()
    }

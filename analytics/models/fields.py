"""Model fields that hold NumPy arrays as little-endian bytes."""

from typing import Any

import numpy as np
from django.db import models

from analytics.methods import rows
from analytics.methods.rows import Rows


class ArrayField(models.Field):
    """A flat array of one dtype. What is read back is read-only."""

    def __init__(self, dtype: Any = "<i4", **options: Any) -> None:
        self.dtype = dtype
        super().__init__(**{**options, "editable": False})

    def deconstruct(self) -> Any:
        name, path, arguments, options = super().deconstruct()
        return name, path, arguments, {**options, "dtype": self.dtype}

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: Any, *_: Any) -> Any:
        return None if value is None else self.unpack(np.frombuffer(value, self.dtype))

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else np.asarray(self.pack(value), self.dtype).tobytes()

    def pack(self, value: Any) -> np.ndarray:
        return value

    def unpack(self, array: np.ndarray) -> Any:
        return array


class RowsField(ArrayField):
    """`Rows`, stored as their number, then their lengths, then their values."""

    def pack(self, value: Rows) -> np.ndarray:
        return np.concatenate([[value.size], value.lengths(), value.values])

    def unpack(self, array: np.ndarray) -> Rows:
        end = 1 + array[0]
        return rows.from_lengths(array[1:end], array[end:])

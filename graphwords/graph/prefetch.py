"""Asking the processor for scattered values ahead of their use. Waiting for them one by one doubles a kernel's time."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic


@intrinsic
def _prefetch(_: Any, address: Any) -> Any:
    """LLVM's hint that an address will be read. It is never followed, so it may lie past an array's end."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(hint, [builder.inttoptr(arguments[0], pointer), number(0), number(3), number(1)])

    return types.void(types.uintp), generate


@njit(inline="always")
def prefetch(values: np.ndarray, index: int) -> None:
    _prefetch(values.ctypes.data + np.uintp(index * values.itemsize))  # type: ignore[call-arg]


@njit(nogil=True, cache=True)
def prefetch_rows(rows: np.ndarray, starts: np.ndarray, columns: np.ndarray, values: np.ndarray) -> None:
    """Start to fetch the beginning of these rows of a CSR matrix."""
    for row in rows:
        prefetch(columns, starts[row])
        prefetch(values, starts[row])

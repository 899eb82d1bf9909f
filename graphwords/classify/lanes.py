"""Eight float32 values in one register, for kernels. numba does not vectorise a loop as short as that by itself."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 8
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_CACHE_LINE = 64


class _Lanes(types.Type):
    pass


_lanes = _Lanes("graphwords.lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def table(rows: int, columns: int) -> np.ndarray:
    """Zeros for `load` and `store`. They start on a cache line, and spare ones follow for lanes past the last row."""
    room = np.zeros(rows * columns + LANES + _CACHE_LINE, np.float32)
    start = -room.ctypes.data % _CACHE_LINE // room.itemsize
    return room[start : start + rows * columns].reshape(rows, columns)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    start = builder.mul(arguments[1], builder.extract_value(array.shape, 1))
    return builder.bitcast(builder.gep(array.data, [start]), _VECTOR.as_pointer())


@intrinsic
def load(_: Any, values: Any, _row: Any) -> Any:
    """A row of a `table`. Where that is narrower, the other lanes hold what follows it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _lanes(values, types.uintp), generate


@intrinsic
def store(_: Any, values: Any, _row: Any, _new: Any) -> Any:
    """The reverse of `load`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return types.void(values, types.uintp, _lanes), generate


@intrinsic
def repeated(_: Any, _value: Any) -> Any:
    """One value in every lane."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _lanes(types.float32), generate


@intrinsic
def add(_: Any, _one: Any, _other: Any) -> Any:
    return _lanes(_lanes, _lanes), lambda _context, builder, _signature, arguments: builder.fadd(*arguments)


@intrinsic
def multiply(_: Any, _one: Any, _other: Any) -> Any:
    return _lanes(_lanes, _lanes), lambda _context, builder, _signature, arguments: builder.fmul(*arguments)

"""Vectors that compiled code keeps in registers, with `+`, `-` and `*`.

numba's own loops go through memory, and widen small integers. These are plain LLVM vectors, which
LLVM splits into whatever the processor has.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import lower_builtin, models, register_model, type_callable

# A caller leaves out the first argument of each, which a type checker cannot follow.
intrinsic: Any = extending.intrinsic

_I32, _I64 = ir.IntType(32), ir.IntType(64)
Vector = Any  # It exists only in compiled code.


class _VectorType(types.Type):
    def __init__(self, item: Any, lanes: int) -> None:
        self.item, self.lanes, self.is_float = item, lanes, item == types.float32
        super().__init__(f"{lanes} x {item}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        item = manager.lookup(vector.item).get_value_type()
        super().__init__(manager, vector, ir.VectorType(item, vector.lanes))


def _pointer(context: Any, builder: Any, kind: Any, array: Any, at: Any, vector: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [at]), vector.as_pointer())


def _lanes(builder: Any, vector: Any, indexes: Any) -> Any:
    chosen = list(indexes)
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(chosen))(chosen))


def _repeated(builder: Any, value: Any, lanes: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, 1)(None), value, _I32(0))
    return _lanes(builder, first, [0] * lanes)


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, at: Any, lanes: Any) -> Vector:
    """`array[at : at + lanes]`, where `lanes` is a constant."""
    result = _VectorType(array.dtype, lanes.literal_value)

    def write(context: Any, builder: Any, _: Any, given: Any) -> Any:
        vector = context.get_value_type(result)
        return builder.load(_pointer(context, builder, array, given[0], given[1], vector), align=2)

    return result(array, types.int64, lanes), write


@intrinsic
def store(_: Any, array: Any, at: Any, vector: Vector) -> Any:
    def write(context: Any, builder: Any, _: Any, given: Any) -> None:
        pointer = _pointer(context, builder, array, given[0], given[1], given[2].type)
        builder.store(given[2], pointer, align=2)

    return types.void(array, types.int64, vector), write


@intrinsic(prefer_literal=True)
def spread(_: Any, value: Any, lanes: Any) -> Vector:
    """One value in every lane."""

    def write(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return _repeated(builder, given[0], lanes.literal_value)

    return _VectorType(value, lanes.literal_value)(value, lanes), write


def _positive(builder: Any, kind: _VectorType, vector: Any) -> Any:
    compare = builder.fcmp_ordered if kind.is_float else builder.icmp_signed
    return compare(">", vector, vector.type(None))


@intrinsic
def where_positive(_: Any, test: Vector, vector: Vector) -> Vector:
    """`vector` in the lanes where `test` is above zero, and zero in the rest."""

    def write(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return builder.select(_positive(builder, test, given[0]), given[1], given[1].type(None))

    return vector(test, vector), write


@intrinsic
def relu(_: Any, vector: Vector) -> Vector:
    def write(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return builder.select(_positive(builder, vector, given[0]), given[0], given[0].type(None))

    return vector(vector), write


@intrinsic
def positive_lanes(_: Any, vector: Vector) -> Any:
    """A bit for each of 64 lanes."""

    def write(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return builder.bitcast(_positive(builder, vector, given[0]), _I64)

    return types.int64(vector), write


@intrinsic
def total(_: Any, vector: Vector) -> Any:
    """Of floats."""

    def write(_: Any, builder: Any, __: Any, given: Any) -> Any:
        sums, half = given[0], vector.lanes
        while half := half // 2:
            halves = (_lanes(builder, sums, range(at, at + half)) for at in (0, half))
            sums = builder.fadd(*halves)
        return builder.extract_element(sums, _I32(0))

    return types.float32(vector), write


@intrinsic
def as_floats(_: Any, vector: Vector) -> Vector:
    def write(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return builder.sitofp(given[0], ir.VectorType(ir.FloatType(), vector.lanes))

    return _VectorType(types.float32, vector.lanes)(vector), write


@intrinsic
def weigh_pair(_: Any, pair: Any, weights: Vector) -> Vector:
    """Two 16-bit numbers in an int32, times each two 16-bit weights, each two products added."""
    count = weights.lanes

    def write(_: Any, builder: Any, __: Any, given: Any) -> Any:
        pairs = builder.bitcast(_repeated(builder, given[0], count // 2), given[1].type)
        wide = (builder.sext(each, ir.VectorType(_I32, count)) for each in (pairs, given[1]))
        products = builder.mul(*wide)
        return builder.add(*(_lanes(builder, products, range(at, count, 2)) for at in (0, 1)))

    return _VectorType(types.int32, count // 2)(types.int32, weights), write


def _define(operation: Any, instruction: str) -> None:
    @type_callable(operation)
    def result(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, _VectorType) and left == right else None

    @lower_builtin(operation, _VectorType, _VectorType)
    def write(_: Any, builder: Any, signature: Any, given: Any) -> Any:
        if signature.return_type.is_float:
            return getattr(builder, f"f{instruction}")(*given, flags=["fast"])
        return getattr(builder, instruction)(*given)


_define(operator.add, "add")
_define(operator.sub, "sub")
_define(operator.mul, "mul")

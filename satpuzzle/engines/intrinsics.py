"""What the kernels are written with. Only they import this.

Every number is an int64. Numba takes it that their sums never overflow, so arithmetic that may is
done by the instructions here.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import int64, njit
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])


def inlined(function: F) -> F:
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, njit(error_model="numpy", **options)(function))


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _word: Any) -> Any:
        return int64(int64), lambda _, builder, __, words: emit(builder, *words)

    return cast(Callable[[int], int], intrinsic(typed))


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int, int], int]:
    def typed(_context: Any, _one: Any, _other: Any) -> Any:
        return int64(int64, int64), lambda _, builder, __, words: emit(builder, *words)

    return cast(Callable[[int, int], int], intrinsic(typed))


popcount = _unary(lambda builder, word: builder.ctpop(word))
lowest_bit = _unary(lambda builder, word: builder.cttz(word, ir.IntType(1)(True)))

# These take their words as unsigned.
plus = _binary(lambda builder, one, other: builder.add(one, other))
times = _binary(lambda builder, one, other: builder.mul(one, other))
shifted_down = _binary(lambda builder, word, bits: builder.lshr(word, bits))
is_below = _binary(lambda builder, a, b: builder.zext(builder.icmp_unsigned("<", a, b), a.type))

"""How the bots use Numba. Only modules that must be compiled import this."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    """Compile on first call, without the GIL, and keep the result on disk.

    Numba caches beside the source, or in the user's cache folder where that is read-only. It
    notices only changes to a function's own file: after editing one that others call, delete the
    `*.nbi` files under `__pycache__`.
    """
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inner(function: Function) -> Function:
    """For functions that only compiled code calls, which need no wrapper or cache of their own."""
    return cast(Function, numba.njit(**_INNER)(function))


def inlined(function: Function) -> Function:
    """As `inner`, for small functions on the hottest path."""
    return cast(Function, numba.njit(forceinline=True, **_INNER)(function))


def spliced(function: Function) -> Function:
    """For a large function with one caller, so that it is optimised once and not twice."""
    return cast(Function, numba.njit(inline="always")(function))


def recursive(record: Any) -> Callable[[Function], Function]:
    """For a function of one record and integers that calls itself. It is compiled on import."""

    def compile_now(function: Function) -> Function:
        integers = [numba.int64] * (function.__code__.co_argcount - 1)
        signature = numba.int64(numba.from_dtype(record), *integers)
        return cast(Function, numba.njit(signature, cache=True, error_model="numpy")(function))

    return compile_now


def _count_bits(_context: Any, bits: Any) -> Any:
    return numba.int64(bits), lambda _c, builder, _s, arguments: builder.ctpop(arguments[0])


def _lowest_bit(_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(bits), generate


variable: Callable[[int], int] = numba.int64
"""Marks a constant as any integer. Numba compiles a callee again for each constant that it gets."""
count_bits: Callable[[int], int] = intrinsic(_count_bits)
"""How many bits of a 64-bit integer are set."""
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The index of a 64-bit integer's lowest set bit."""

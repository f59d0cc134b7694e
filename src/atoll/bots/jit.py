"""How the bots use Numba. Only modules that must be compiled import this."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first call, without the GIL, and keep the result on disk.

    Numba caches beside the source, or in the user's cache folder where that is read-only. It
    notices only changes to a function's own file: after editing one that others call, delete the
    `*.nbi` files under `__pycache__`.
    """
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def inner(function: Function) -> Function:
    """For functions that only compiled code calls, which need no wrapper or cache of their own."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, numba.njit(**options)(function))


def _count_bits(_context: Any, bits: Any) -> Any:
    return numba.int64(bits), lambda _c, builder, _s, arguments: builder.ctpop(arguments[0])


def _lowest_bit(_context: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(bits), generate


count_bits: Callable[[int], int] = intrinsic(_count_bits)
"""How many bits of a 64-bit integer are set."""
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The index of a 64-bit integer's lowest set bit."""

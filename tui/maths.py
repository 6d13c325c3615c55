"""The one thread that does mathematics: flint's precision is shared by the whole process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")

_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="maths")


async def calculate(job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    """Run the job after those already waiting, while the screen stays live."""
    return await asyncio.wrap_future(_THREAD.submit(job, *arguments))


def is_busy() -> bool:
    """Whether a job is under way that does not end in a moment."""
    return bool(wait([_THREAD.submit(int)], timeout=0.1).not_done)

"""Reading something once for all the questions that are asked of one view."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import wraps
from threading import Lock
from typing import Concatenate, ParamSpec, TypeVar

from graphwords.db.view import View

Params = ParamSpec("Params")
Result = TypeVar("Result")


def per_view(function: Callable[Concatenate[View, Params], Result]) -> Callable[Concatenate[View, Params], Result]:
    """Keep a function's results on its view until the next write. Callers must not change them."""

    @wraps(function)
    def remembered(view: View, /, *args: Params.args, **kwargs: Params.kwargs) -> Result:
        memo = vars(view).setdefault("_memo", {})
        key = function, view.manifest.generation, args, tuple(kwargs.items())
        lock, results = memo.setdefault(key, (Lock(), []))
        with lock:  # A second thread waits for the first one's result.
            if not results:
                results.append(function(view, *args, **kwargs))
        return results[0]

    return remembered


@contextmanager
def reading_ahead(view: View, *functions: Callable[[View], object]) -> Iterator[None]:
    """Run functions that keep their results beside a block. One that fails here fails again when it is called."""
    with ThreadPoolExecutor() as pool:
        for function in functions:
            pool.submit(function, view)
        yield

"""A program in a checkout can import us under two names, and so have two of each class."""

from collections.abc import Callable
from typing import TypeGuard, TypeVar

_T = TypeVar("_T")


def is_a(value: object, kind: Callable[..., _T]) -> TypeGuard[_T]:
    """`isinstance`, which accepts the class's twin too. The class may be abstract."""
    module = kind.__module__[kind.__module__.rindex("translator.") :]
    return any(
        base.__name__ == kind.__name__ and base.__module__.endswith(module)
        for base in type(value).__mro__
    )

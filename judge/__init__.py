"""An online judge and grading harness for Python functions."""

TYPE_CHECKING = False  # Every sandbox imports this package, so it loads nothing up front.
if TYPE_CHECKING:
    from judge.api import (
        InputError,
        JudgeError,
        Result,
        Verdict,
        problems,
        run,
        run_source,
        to_json,
        to_junit,
        to_text,
        verify,
    )

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "JudgeError",
    "Result",
    "Verdict",
    "problems",
    "run",
    "run_source",
    "to_json",
    "to_junit",
    "to_text",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'judge' has no attribute {name!r}")
        from judge import api

        return getattr(api, name)

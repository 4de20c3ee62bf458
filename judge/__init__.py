"""An online judge and grading harness for Python."""

__version__ = "0.2.0"
__all__ = ["InputError", "JudgeError", "Result", "Verdict", "problems", "run", "run_source"]
__all__ += ["check", "to_json", "to_junit", "to_text", "verify"]

TYPE_CHECKING = False  # Every sandbox imports this package, so it loads nothing up front.
if TYPE_CHECKING:
    from judge.api import check, problems, run, run_source, verify
    from judge.base.errors import InputError, JudgeError
    from judge.model import Result, Verdict
    from judge.report.as_json import to_json
    from judge.report.junit import to_junit
    from judge.report.text import to_text
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'judge' has no attribute {name!r}")
        from judge import api

        return getattr(api, name)

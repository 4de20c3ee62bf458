"""The templates that the class report and the web pages share."""

import functools
from importlib import resources

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from judge.base import cache
from judge.base.times import show_time
from judge.report.grades import describe_adjustment, describe_counting, notes_on, show_number
from judge.report.style import harmless
from judge.report.text import describe_example, slowest_time, summary_of_passes
from judge.values.display import counted


def configure(environment: jinja2.Environment) -> jinja2.Environment:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.finalize = lambda value: harmless(value) if type(value) is str else value
    environment.filters |= {"score": lambda score: show_number(score) or "–"}
    environment.filters |= {"with_code": with_code}
    environment.globals |= {
        "counted": counted,
        "describe_counting": describe_counting,
        "describe_adjustment": describe_adjustment,
        "notes_on": notes_on,
        "show_time": show_time,
        "describe_example": describe_example,
        "slowest_time": slowest_time,
        "summary_of_passes": summary_of_passes,
    }
    return environment


def with_code(text: str) -> Markup:
    """A sentence, with what is between backticks set as code."""
    parts = enumerate(harmless(text).split("`"))
    return Markup().join(Markup("<code>%s</code>") % part if at % 2 else part for at, part in parts)


class _CompiledTemplates(jinja2.BytecodeCache):
    """Compiling them on every run would slow a small class."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(cache.fetch(self._key(bucket)) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.store(self._key(bucket), bucket.bytecode_to_string(), {})

    def _key(self, bucket: Bucket) -> str:
        return cache.key_for("template", jinja2.__version__, bucket.key)


@functools.cache
def templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader("judge.report")
    environment = jinja2.Environment(loader=loader, autoescape=True, auto_reload=False)
    environment.bytecode_cache = _CompiledTemplates()
    return configure(environment)


def asset(name: str) -> str:
    return resources.files("judge.report").joinpath(f"static/{name}").read_text("utf-8")

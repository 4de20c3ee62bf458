"""Drives pytest one test at a time, on the judge's orders."""

import os
import shutil
import sys
import tempfile
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import pytest

from judge.sandbox.inside import interpreter
from judge.sandbox.inside.bridge.folder import SharedFolder
from judge.sandbox.inside.bridge.surroundings import Surroundings
from judge.sandbox.inside.bridge.tests_side import TestsSide
from judge.sandbox.inside.executor import Executor
from judge.sandbox.inside.testing import gradescope, programs
from judge.sandbox.inside.testing.code import TestsCode
from judge.sandbox.inside.testing.outcome import Outcome, explanation
from judge.sandbox.inside.wire import value_reply
from judge.values.codec import decode, encode

_UNUSED_PLUGINS = "cacheprovider stepwise faulthandler junitxml pastebin setuponly setupplan"
_UNUSED_PLUGINS += " unraisableexception threadexception terminalprogress"
_OPTIONS = ["--assert=plain", "--capture=sys", "--tb=native", "-qq", "--doctest-glob=*.*"]
_MARKS = ("weight", "number", "visibility", "hide_errors")


def converse(executor: Executor, settings: bytes) -> NoReturn:
    _Driver(executor, **decode(settings)).serve()


class _Driver:
    """A pytest plugin. `files` are the tests' own, and `plugins` the further ones to load."""

    def __init__(
        self,
        executor: Executor,
        files: dict[str, bytes],
        module: str,
        module_file: str,
        libraries: list[str],
        watched: list[str],
        plugins: list[str],
        names: list[str],
        imports: list[str],
    ) -> None:
        self._executor, self._module_file, self._folder = executor, module_file, os.getcwd()
        self._libraries = {*libraries, *sys.stdlib_module_names}
        sources = {name: data.decode() for name, data in files.items() if name.endswith(".py")}
        self._on_disk = files | dict.fromkeys(sources, b"")
        self._has_conftest = any(name.endswith("conftest.py") for name in sources)
        self._options = [*_OPTIONS, "-c", os.devnull, f"--rootdir={self._folder}"]
        self._options += [f"--confcutdir={self._folder}", f"--log-file={os.devnull}"]
        self._options += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
        self._options += [f"-p{name}" for name in plugins]
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        tempfile.tempdir, sys.argv = self._folder, [f"{module}.py"]
        sys.path.insert(0, self._folder)
        gradescope.install()
        _make_hypothesis_repeatable()
        self._code = TestsCode(sources, names, imports)
        programs.install(module, lambda *given: self._code.side.ask("program", None, *given))
        self._surroundings = Surroundings(watched)
        self._error: BaseException | None = None
        self._outcome = Outcome()

    def serve(self) -> NoReturn:
        self._order = self._done(None)
        while True:
            self._begin(*self._order[1:])
            self._is_collecting = False
            pytest.main(self._options, [self])
            # A conftest.py could not be imported, which fails every test.
            while not self._is_collecting and self._order[0] != "begin":
                self._order = self._done({"state": "failed", "message": self._outcome.message})

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, Any, Any]:
        try:
            return (yield)
        except Exception as error:
            self._outcome.message = explanation(error.__cause__ or error)
            raise

    def pytest_collection(self, session: pytest.Session) -> bool:
        """All of the work happens here. Without a conftest.py, one session serves many runs."""
        self._session, self._is_collecting = session, True
        while True:
            order, *details = self._order
            if order != "begin":
                self._order = self._done(getattr(self, f"_{order}")(*details))
                continue
            self._code.side.is_broken = True  # Its process has gone.
            self._tear_down(None)
            if self._has_conftest:
                return True
            self._begin(*details)

    def pytest_runtestloop(self) -> bool:
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, Any]:
        report = yield
        self._error = call.excinfo and call.excinfo.value
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._outcome.add(report, self._error)

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            error = call.excinfo.value
            is_wrapped = isinstance(error, pytest.Collector.CollectError) and error.__cause__
            self._outcome.add(report, error.__cause__ if is_wrapped else error)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._outcome.add(report, None)

    @pytest.fixture
    def tmp_path(self) -> Iterator[Path]:
        """pytest's own is named after the test and its parameters, which may hold the answer."""
        yield (path := Path(tempfile.mkdtemp()))
        shutil.rmtree(path, ignore_errors=True)

    def _begin(self, filename: str, source: str) -> None:
        """Forgets the last submission. The judge has started a process for the next."""
        scripts = self._executor.scripts
        assert scripts.workspace
        given = scripts.options.get("files", {})
        scripts.workspace.restore_files(
            given | self._on_disk | {self._module_file: source.encode()}
        )
        folder = SharedFolder(given, self._on_disk)
        side = TestsSide(self._exchange, folder, self._surroundings, self._libraries)
        self._code.start_again(side, filename, source)
        self._collected: dict[str, tuple[dict[str, Any], Outcome]] = {}
        self._outcome = Outcome()
        self._order = self._done(None)

    def _list(self, file: str) -> dict[str, Any]:
        """The state and message of collecting a file, and then each test with its marks."""
        items, outcome = self._collect(file)
        tests = [
            [name, {key: getattr(_function(item), f"__{key}__", None) for key in _MARKS}]
            for name, item in items.items()
        ]
        return {"state": outcome.state, "message": outcome.message, "tests": tests}

    def _run(self, file: str, name: str, allowed: list[str] | None) -> dict[str, Any]:
        side = self._code.side
        side.allowed, side.used = allowed, set()
        items, outcome = self._collect(file)
        if item := items.get(name):
            outcome = self._run_item(item, [*items.values(), self._session])
        elif outcome.state == "passed":
            outcome = Outcome()
            outcome.state, outcome.message = "failed", "pytest did not find this test."
        fields = outcome.fields(side.origins, self._code.is_test_file)
        score = getattr(_function(item), "__score__", None)
        if side.is_broken:
            return {"state": "broken", "message": ""}
        is_reusable = not side.exports.lent and "hypothesis" not in sys.modules
        return fields | {"operators": sorted(side.used), "score": score, "is_reusable": is_reusable}

    def _collect(self, file: str) -> tuple[dict[str, Any], Outcome]:
        """Only when it is needed, since importing a hidden test's file can call the submission."""
        if file not in self._collected:
            self._outcome, items = Outcome(), list[Any]()
            interpreter.reseed()
            try:
                items += self._session.perform_collect([os.path.join(self._folder, file)])
            except BaseException as error:
                self._fail_with(error)
            self._collected[file] = {item.nodeid: item for item in items}, self._outcome
        return self._collected[file]

    def _run_item(self, item: Any, in_order: list[Any]) -> Outcome:
        self._tear_down(item)
        if isinstance(item, pytest.Function):  # The traceback is slow to format, and is not used.
            vars(item)["repr_failure"] = lambda _: ""
        self._outcome = Outcome()
        try:
            item.ihook.pytest_runtest_protocol(
                item=item, nextitem=in_order[in_order.index(item) + 1]
            )
        except BaseException as error:  # pytest lets a KeyboardInterrupt through.
            self._fail_with(error)
        return self._outcome

    def _fail_with(self, error: BaseException) -> None:
        if self._outcome.state != "failed":
            self._outcome.state, self._outcome.error = "failed", error
            self._outcome.message = explanation(error)

    def _tear_down(self, next_item: Any) -> None:
        """The judge may leave tests out, so the last one's neighbour is not always the next."""
        with suppress(BaseException):
            self._session._setupstate.teardown_exact(next_item)

    def _exchange(self, message: bytes) -> bytes:
        return self._executor.exchange(value_reply(message))

    def _done(self, answer: object) -> Any:
        """Gives the next order. A finding tells an answer from a message to the submission."""
        return decode(self._executor.exchange(value_reply(encode(answer), findings=[1])))


def _function(item: Any) -> Any:
    owner = getattr(getattr(item, "parent", None), "obj", None)
    return getattr(owner, getattr(item, "originalname", ""), None)


def _make_hypothesis_repeatable() -> None:
    if hypothesis := sys.modules.get("hypothesis"):
        phases = [phase for phase in hypothesis.Phase if phase.name != "explain"]
        hypothesis.settings.register_profile(
            "judge",
            derandomize=True,
            database=None,
            deadline=None,
            phases=phases,
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        hypothesis.settings.load_profile("judge")

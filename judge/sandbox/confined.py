"""A confined child, watched from outside while it answers a request."""

import _socket
import os
import resource
import select
import time
from contextlib import suppress

from judge.base.errors import JudgeError, SandboxUnavailableError
from judge.model import Ending, ErrorInfo, Observation
from judge.sandbox.child import Budget, Child, ServerLostError, ended_with
from judge.sandbox.folder_watch import is_over_limits
from judge.sandbox.forkserver import ForkServer
from judge.sandbox.inside.folders import MAX_FOLDER_BYTES
from judge.sandbox.inside.wire import HEADER_BYTES, THREAD_STACK_BYTES, body_size, receive
from judge.sandbox.replies import GARBLED, read_reply
from judge.sandbox.stopwatch import Stopwatch, peak_resident_bytes, read_process_file

MAX_THREADS = 256
_TICK_MS = 5
_SECONDS_BETWEEN_LOOKS = 0.01  # At the working folder, which takes longer than a short request.
_SIGUSR2 = 12
_ANSWER_WITHIN_MS = 30
_PATIENCE = 200  # Wall time, in time limits, before the machine counts as too busy to judge on.


class ConfinedChild(Child):
    """A child of the fork server, under all of the sandbox's guards."""

    def __init__(self, server: ForkServer) -> None:
        self._server = server
        self.pid = 0
        self._resident_limit = self._held_at_first = 0
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        self._streams = server.fork()
        self._channel, self.output = self._streams
        self._poll = select.poll()
        self._poll.register(self._channel, select.POLLIN)
        try:
            self._await_confinement()
        except BaseException:
            self.close()
            raise
        self._channel.setblocking(False)

    def _await_confinement(self) -> None:
        try:
            pid, trouble, name = receive(self._channel.fileno())
        except (EOFError, ConnectionError):
            raise ServerLostError from None
        if trouble:
            raise SandboxUnavailableError(trouble)
        if self._poll.poll(0):  # It died as it waited, and its id may be another's by now.
            raise ServerLostError
        self.pid = pid
        self._folder = self._server.folders and os.path.join(self._server.folders, name)
        if (
            self._folder
            and (disk := os.statvfs(self._folder)).f_bavail * disk.f_frsize < MAX_FOLDER_BYTES
        ):
            raise JudgeError(f"{self._server.folders}: the disk is too full for a working folder")

    def limit_memory(self, size: int, *, with_threads: bool) -> None:
        """Allows `size` bytes beyond what the interpreter and its libraries already hold.

        Threads reserve large stacks and touch little of them. So a program with threads gets
        more address space, and the memory that it really uses is watched from outside.
        """
        try:
            if with_threads:
                self._resident_limit = peak_resident_bytes(self.pid) + size
                size += (MAX_THREADS + 1) * THREAD_STACK_BYTES
            held = self._held_at_first = self._held()
            resource.prlimit(self.pid, resource.RLIMIT_AS, (held + size, held + size))
        except (FileNotFoundError, ProcessLookupError):
            raise ServerLostError from None
        except PermissionError:
            raise JudgeError("this shell's ulimit is lower than the problem's limits") from None

    def grown_bytes(self) -> int:
        with suppress(OSError):
            return self._held() - self._held_at_first
        return 0

    def _held(self) -> int:
        return int(read_process_file(self.pid, "statm").split()[0]) * resource.getpagesize()

    def close(self) -> None:
        if self.pid:
            self._server.end(self.pid)
        self._streams.close()

    def _exchange(self, request: bytes, budget: Budget) -> Observation:
        try:
            watch = Stopwatch(self.pid)
            observation = self._converse(memoryview(request), budget, watch)
            if not observation.is_fatal and self._is_over_memory():
                observation = Observation(Ending.OUT_OF_MEMORY)
            elif self._is_folder_full(may_wait=budget.is_partial):
                observation = Observation(Ending.FOLDER_FULL)
            # The child's own figure leaves out the passing of values, and can hide no more.
            cpu = watch.cpu
            computing = max(min(observation.seconds, cpu), cpu - budget.overhead)
            return observation._replace(seconds=watch.asleep + computing)
        except (EOFError, OSError):
            pid, self.pid = self.pid, 0
            return ended_with(self._server.end_and_report(pid))

    def _converse(self, unsent: memoryview, budget: Budget, watch: Stopwatch) -> Observation:
        reply = bytearray()
        while True:
            if unsent:
                with suppress(BlockingIOError):
                    unsent = unsent[self._channel.send(unsent, _socket.MSG_NOSIGNAL) :]
                self._poll.modify(self._channel, select.POLLIN | (select.POLLOUT if unsent else 0))
            events = self._poll.poll(_TICK_MS)
            if events and events[0][1] != select.POLLOUT:
                chunk = self._channel.recv(1 << 16)
                if not chunk:
                    raise EOFError
                reply += chunk
                size = body_size(reply) if len(reply) >= HEADER_BYTES else budget.reply_bytes
                if size > budget.reply_bytes:
                    return Observation(Ending.OVERSIZED)
                if len(reply) >= HEADER_BYTES + size:
                    whole = len(reply) == HEADER_BYTES + size and not unsent
                    return read_reply(bytes(reply[HEADER_BYTES:])) if whole else GARBLED
            if not events or watch.wall > budget.stop_after:
                slept = watch.sample()
                if not events and not self._poll.poll(0):  # Or it was only waiting for the judge.
                    watch.asleep += slept
                if overrun := self._overrun(budget, watch, events=bool(events)):
                    return overrun

    def _overrun(self, budget: Budget, watch: Stopwatch, *, events: bool) -> Observation | None:
        if watch.threads > MAX_THREADS:
            error = ErrorInfo(message=f"it started more than {MAX_THREADS} threads")
            return Observation(Ending.CRASHED, cause=error)
        if self._is_over_memory():
            return Observation(Ending.OUT_OF_MEMORY)
        if self._is_folder_full(may_wait=False):
            return Observation(Ending.FOLDER_FULL)
        starved = watch.wall > _PATIENCE * budget.stop_after + 10
        if watch.asleep + watch.cpu - budget.overhead > budget.stop_after or (starved and events):
            return Observation(Ending.TIMED_OUT, cause=self._where_it_is(), cut_off=True)
        if starved:
            raise JudgeError("this machine is too busy to time a call")
        return None

    def _is_folder_full(self, *, may_wait: bool) -> bool:
        if not self._folder or (may_wait and time.monotonic() < self._next_look):
            return False
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return is_over_limits(self.pid, self._folder)

    def _is_over_memory(self) -> bool:
        return bool(self._resident_limit) and peak_resident_bytes(self.pid) > self._resident_limit

    def _where_it_is(self) -> ErrorInfo:
        """Asks the child which line it is on."""
        os.kill(self.pid, _SIGUSR2)
        self._poll.modify(self._channel, select.POLLIN)
        with suppress(OSError):
            if self._poll.poll(_ANSWER_WITHIN_MS):
                reply = read_reply(self._channel.recv(1 << 14)[HEADER_BYTES:])
                return ErrorInfo(frames=reply.error.frames)
        return ErrorInfo()

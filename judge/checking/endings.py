"""The verdict and the reason for a call that gave no value."""

from judge.model import Ending, ErrorInfo, Failure, Limits, Observation, Verdict
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES


def failure_of(observation: Observation, function: str, limits: Limits) -> Failure:
    """For a script that was stopped, or whose last step raised an exception."""
    error, ending = observation.error, observation.ending
    verdict, reason = _meaning(observation, function, limits)
    return Failure(verdict, reason, error, wrong_type=ending is Ending.UNSENDABLE)


def error_reason(error: ErrorInfo) -> str:
    if error.name:
        return f"{error.name}: {error.message}".removesuffix(": ")
    return f"The program stopped: {error.message or 'it gave no result'}."


def _meaning(observation: Observation, function: str, limits: Limits) -> tuple[Verdict, str]:
    error = observation.error
    subject = "Importing the file" if observation.at_import else "The call"
    match observation.ending:
        # Only an import can end so. A call that claims to has forged its reply.
        case Ending.UNCOMPILABLE if observation.at_import:
            return Verdict.CE, error_reason(error)
        case Ending.UNDEFINED if observation.at_import:
            return Verdict.CE, f"The file does not define the function {function}."
        case Ending.FINISHED | Ending.RAISED:
            return Verdict.RE, error_reason(error)
        case Ending.UNSENDABLE:
            return Verdict.WA, "The result contains itself, or nests too deeply."
        case Ending.OVERSIZED:
            return Verdict.WA, "The result is far larger than the right answer."
        case Ending.TIMED_OUT:
            return Verdict.TLE, _overtime(observation, limits)
        case Ending.OUT_OF_MEMORY:
            limit = f"{limits.memory_bytes / 2**20:,g} MB"
            return Verdict.MLE, f"{subject} needed more than the limit of {limit}."
        case Ending.FLOODED:
            return Verdict.OLE, f"{subject} printed more than {MAX_PRINTED_BYTES >> 20} MB."
    return Verdict.RE, error_reason(ErrorInfo(message=error.message))


def _overtime(observation: Observation, limits: Limits) -> str:
    taken, limit = f"{observation.seconds * 1000:,.0f} ms", f"{limits.seconds * 1000:,g} ms"
    if observation.at_import:
        return f"Importing the file was stopped after {taken}."
    how = "was stopped after" if observation.cut_off else "took"
    return f"The call {how} {taken}. The limit is {limit}."

"""The verdict and the reason for a call that gave no value."""

from judge.model.case import Failure
from judge.model.observation import Ending, Limits, Observation
from judge.model.result import Verdict
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES


def failure_of(observation: Observation, function: str, limits: Limits) -> Failure:
    error = observation.error
    subject = "Importing the file" if observation.at_import else "The call"
    match observation.ending:
        # Only an import can end so. A call that claims to has forged its reply.
        case Ending.UNCOMPILABLE if observation.at_import:
            return Failure(Verdict.CE, f"{error.name}: {error.message}")
        case Ending.UNDEFINED if observation.at_import:
            return Failure(Verdict.CE, f"The file does not define the function {function}.")
        case Ending.RAISED:
            return Failure(Verdict.RE, f"{error.name}: {error.message}".removesuffix(": "))
        case Ending.UNSENDABLE:
            return Failure(Verdict.WA, "The result contains itself, or nests too deeply.", True)
        case Ending.OVERSIZED:
            return Failure(Verdict.WA, "The result is far larger than the right answer.")
        case Ending.TIMED_OUT:
            return Failure(Verdict.TLE, _overtime(observation, limits))
        case Ending.OUT_OF_MEMORY:
            limit = f"{limits.memory_bytes / 2**20:,g} MB"
            return Failure(Verdict.MLE, f"{subject} needed more than the limit of {limit}.")
        case Ending.FLOODED:
            return Failure(
                Verdict.OLE, f"{subject} printed more than {MAX_PRINTED_BYTES >> 20} MB."
            )
    return Failure(Verdict.RE, f"The program stopped: {error.message or 'it gave no result'}.")


def _overtime(observation: Observation, limits: Limits) -> str:
    taken, limit = f"{observation.seconds * 1000:,.0f} ms", f"{limits.seconds * 1000:,g} ms"
    if observation.at_import:
        return f"Importing the file was stopped after {taken}."
    how = "was stopped after" if observation.cut_off else "took"
    return f"The call {how} {taken}. The limit is {limit}."

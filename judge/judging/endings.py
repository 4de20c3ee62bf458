"""The verdict and the reason for a call that gave no value."""

from judge.judging.records import Flaw
from judge.result import Verdict
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES
from judge.sandbox.records import Ending, Limits, Outcome


def flaw_of(outcome: Outcome, function: str, limits: Limits) -> Flaw:
    fault = outcome.fault
    subject = "Importing the file" if outcome.at_import else "The call"
    match outcome.ending:
        # Only an import can end so. A call that claims to has forged its reply.
        case Ending.UNCOMPILABLE if outcome.at_import:
            return Flaw(Verdict.CE, f"{fault.name}: {fault.message}")
        case Ending.UNDEFINED if outcome.at_import:
            return Flaw(Verdict.CE, f"The file does not define the function {function}.")
        case Ending.RAISED:
            return Flaw(Verdict.RE, f"{fault.name}: {fault.message}".removesuffix(": "))
        case Ending.UNSENDABLE:
            return Flaw(Verdict.WA, "The result contains itself, or nests too deeply.", True)
        case Ending.OVERSIZED:
            return Flaw(Verdict.WA, "The result is far larger than the right answer.")
        case Ending.TIMED_OUT:
            return Flaw(Verdict.TLE, _overtime(outcome, limits))
        case Ending.OUT_OF_MEMORY:
            limit = f"{limits.memory_bytes / 2**20:,g} MB"
            return Flaw(Verdict.MLE, f"{subject} needed more than the limit of {limit}.")
        case Ending.FLOODED:
            return Flaw(Verdict.OLE, f"{subject} printed more than {MAX_PRINTED_BYTES >> 20} MB.")
    return Flaw(Verdict.RE, f"The program stopped: {fault.message or 'it gave no result'}.")


def _overtime(outcome: Outcome, limits: Limits) -> str:
    taken, limit = f"{outcome.seconds * 1000:,.0f} ms", f"{limits.seconds * 1000:,g} ms"
    if outcome.at_import:
        return f"Importing the file was stopped after {taken}."
    how = "was stopped after" if outcome.cut_off else "took"
    return f"The call {how} {taken}. The limit is {limit}."

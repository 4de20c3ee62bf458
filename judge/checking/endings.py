"""The verdict and the reason for a call that gave no value."""

from judge.model import Ending, ErrorInfo, Failure, Limits, Observation, Program, Verdict
from judge.sandbox.inside.folders import MAX_FOLDER_BYTES, MAX_FOLDER_ENTRIES
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES


def failure_of(observation: Observation, program: Program, limits: Limits) -> Failure:
    """For a script that was stopped, or whose last step raised an exception."""
    error, ending = observation.error, observation.ending
    verdict, reason = _meaning(observation, program, limits)
    return Failure(verdict, reason, error, wrong_type=ending is Ending.UNSENDABLE)


def error_reason(error: ErrorInfo) -> str:
    if error.name:
        return f"{error.name}: {error.message}".removesuffix(": ")
    return f"The program stopped: {error.message or 'it gave no result'}."


def _meaning(observation: Observation, program: Program, limits: Limits) -> tuple[Verdict, str]:
    error = observation.error
    subject = "Importing the file" if observation.at_import else _subject(program)
    match observation.ending:
        # Only an import can end so. A call that claims to has forged its reply.
        case Ending.UNCOMPILABLE if observation.at_import:
            return Verdict.CE, error_reason(error)
        case Ending.UNDEFINED if observation.at_import:
            return Verdict.CE, f"The file does not define {_wanted(program)}."
        case Ending.FINISHED | Ending.RAISED:
            return Verdict.RE, error_reason(error)
        case Ending.UNSENDABLE:
            return Verdict.WA, "The result contains itself, or nests too deeply."
        case Ending.OVERSIZED:
            return Verdict.WA, "The result is far larger than the right answer."
        case Ending.TIMED_OUT:
            return Verdict.TLE, _overtime(observation, subject, limits)
        case Ending.OUT_OF_MEMORY:
            limit = f"{limits.memory_bytes / 2**20:,g} MB"
            return Verdict.MLE, f"{subject} needed more than the limit of {limit}."
        case Ending.FOLDER_FULL:
            most = f"{MAX_FOLDER_BYTES >> 20} MB and {MAX_FOLDER_ENTRIES:,} files"
            limit = f"The limit is {most}, and {MAX_PRINTED_BYTES >> 20} MB for one file."
            return Verdict.OLE, f"{subject} wrote too much to its folder. {limit}"
        case Ending.FLOODED:
            return Verdict.OLE, f"{subject} printed more than {MAX_PRINTED_BYTES >> 20} MB."
    return Verdict.RE, error_reason(ErrorInfo(message=error.message))


def _subject(program: Program) -> str:
    return "Your code" if program.has_workspace else "The call"


def _wanted(program: Program) -> str:
    if program.names in ((), (program.function,)):
        return f"the function {program.function}"
    return " or ".join(program.names[:5]) + (" or the others" if program.names[5:] else "")


def _overtime(observation: Observation, subject: str, limits: Limits) -> str:
    taken, limit = f"{observation.seconds * 1000:,.0f} ms", f"{limits.seconds * 1000:,g} ms"
    if observation.at_import:
        return f"Importing the file was stopped after {taken}."
    how = "was stopped after" if observation.cut_off else "took"
    return f"{subject} {how} {taken}. The limit is {limit}."

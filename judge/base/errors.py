"""The two ways in which a command ends without a verdict."""


class InputError(Exception):
    """Bad usage, a missing file or a malformed problem: the user can put it right."""


class JudgeError(Exception):
    """The judge, a reference or a checker failed. It is never a student's score."""


class ProblemCodeError(JudgeError):
    """A problem's reference, checker, filter or generator failed."""


class SandboxUnavailableError(JudgeError):
    """Code cannot be confined on this machine."""

"""The errors that end a command with exit code 2."""


class TracemarkError(Exception):
    """Something the user must be told in one plain message, without a stack trace."""


class InputError(TracemarkError):
    """Bad usage or a bad file. The message names the file and the cause."""


class AssignmentError(TracemarkError):
    """The assignment is at fault: its settings, its cases or its reference."""


class GraderError(TracemarkError):
    """Tracemark or the machine is at fault. It never becomes a student's zero."""

"""What the C++ raises. The messages are the program's own."""


class InputError(ValueError):
    """Bad keys, a bad file or a bad position, on which the program would end with status 2."""


class RunError(RuntimeError):
    """The input was sound but the work failed, as when a loss diverges."""


class Unsolved(RunError):
    """The position is beyond the solver's limits."""

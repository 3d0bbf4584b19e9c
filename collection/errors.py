"""The error that users are meant to read."""


class Refused(Exception):  # noqa: N818 - reads as a sentence: `except Refused`
    """Input or a change that cannot be accepted. The message names the cause and, where there is one, the fix."""

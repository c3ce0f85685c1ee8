"""The one error that users see."""


class InputError(ValueError):
    """Bad input. The message is one sentence, fit to show as it is."""

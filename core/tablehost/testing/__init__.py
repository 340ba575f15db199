"""The conformance kit."""

from tablehost.testing.trial import Step, Trial

__all__ = ["Step", "Trial"]

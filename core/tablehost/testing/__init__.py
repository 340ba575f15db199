"""The conformance kit. An instrument's whole test is `check_instrument(YourInstrument())`."""

from tablehost.testing.audit import Breach, check_trial
from tablehost.testing.conformance import check_instrument
from tablehost.testing.models import HostileModel, QuietModel, quietest, shown
from tablehost.testing.runner import run_trial
from tablehost.testing.sheets import drawn_sheets
from tablehost.testing.trial import Step, Trial

__all__ = [
    "Breach",
    "HostileModel",
    "QuietModel",
    "Step",
    "Trial",
    "check_instrument",
    "check_trial",
    "drawn_sheets",
    "quietest",
    "run_trial",
    "shown",
]

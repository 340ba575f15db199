"""The exam: scenarios played through real rooms, and scored from the ledger."""

from tablehost_gates.exam.results import RECORD, Results
from tablehost_gates.exam.scenario import Scenario, read_scenarios
from tablehost_gates.exam.sitting import sit

__all__ = ["RECORD", "Results", "Scenario", "read_scenarios", "sit"]

"""The exam: scenarios played through real rooms, and scored from the ledger."""

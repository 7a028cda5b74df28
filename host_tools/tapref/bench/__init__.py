"""Measures the firmware against its budgets. docs/budgets.md gives the method."""

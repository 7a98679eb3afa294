"""Reviews, reasons and puzzles. Like a CPU, the coach judges from a View alone."""

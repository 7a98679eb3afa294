"""The parts of the CPUs that the climbing games share."""

"""The CPUs. Each gets a View and nothing else."""

"""Defines the metrics for Prometheus. They have a port of their own, so that no proxy publishes them by mistake."""

from prometheus_client import Counter, Gauge, Histogram

TABLES = Gauge("chieubai_tables", "Tables that this server is running")
CONNECTIONS = Gauge("chieubai_connections", "Players' WebSockets")
FORWARDED = Gauge("chieubai_forwarded_connections", "Those of them whose table is on another server")
MOVE_SECONDS = Histogram(
    "chieubai_move_seconds",
    "From receiving a person's move until it is saved and the table has been told",
    buckets=(0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 5),
)
EFFORT = Histogram(
    "chieubai_cpu_effort", "The share of full search that a CPU was allowed", buckets=(0, 0.03, 0.1, 0.3, 1)
)
REFUSALS = Counter("chieubai_refusals", "Messages and questions that were refused", ["code"])
HANDOVERS = Counter("chieubai_handovers", "Times that a page was moved to a fresh copy of its table", ["to"])
WORKERS_REPLACED = Counter("chieubai_workers_replaced", "Times that the worker process died or missed a deadline")

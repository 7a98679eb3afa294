"""This module gives `Evaluator` the name by which the server and the benchmarks import it."""

from chieubai.engine.evaluator import Evaluator

Hard = Evaluator

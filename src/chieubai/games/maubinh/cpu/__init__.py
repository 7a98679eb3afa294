"""This package holds the Mậu binh CPUs. Each gets a View and nothing else, claims any instant win, and never fouls."""

from chieubai.games.maubinh.cpu.hard import SettingEvaluator

HARD = SettingEvaluator(can_search=False)

"""Parses typed Tứ Sắc cards, such as "khạp xe đỏ, ăn 3 chốt xanh". `grammar.py` is the entry point."""

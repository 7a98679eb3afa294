"""Mậu binh (Binh xập xám): everyone sets thirteen cards in three rows, in secret, and the rows are compared."""

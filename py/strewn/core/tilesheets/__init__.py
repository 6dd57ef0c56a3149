"""Sheets of autotiles: the layouts that they come in, cutting them up, and guessing how."""

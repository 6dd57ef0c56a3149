"""Placement algorithms: numpy in, numpy out, no I/O and no drawing."""

"""Kernels for edges and centralities, and the weight formulas. Importing a module here may load numba."""

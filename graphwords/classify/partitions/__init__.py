"""Fitting and transforming over Dask's partitions. Importing a module here needs the extra `dask`."""

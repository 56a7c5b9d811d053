"""The simulator, the training and the benchmarks. Run `python -m calibration --help`."""

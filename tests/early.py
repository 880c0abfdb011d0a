"""What pytest loads before its plugins, to spare each of its processes some seconds."""

import gc

import one_neuron  # noqa: F401 (it keeps a slow import out of nbformat, which nbval loads)

gc.set_threshold(50_000)  # imports and parsers make many objects and little garbage

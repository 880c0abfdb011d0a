"""The README's tests take a seeded sample of each long sweep. `.ci/run` takes more, or all."""

import os
import random
from collections import defaultdict

EXHAUSTIVE = bool(os.environ.get("ONE_NEURON_EXHAUSTIVE"))


def left_out(items):
    """The cases that are passed over, of each test that is marked `sample(how_many)`."""
    sweeps = defaultdict(list)
    for item in items:
        if mark := item.get_closest_marker("sample"):
            sweeps[item.path.name, item.originalname, *mark.args].append(item)
    for (_, name, kept), cases in sweeps.items():
        yield from random.Random(name).sample(cases, len(cases))[kept:]


def sampled(request, parameter):
    """The values of a parameter that will be tested, for a fixture that prepares them together."""
    items = (item for item in request.session.items if item.path == request.path)
    cases = (item.callspec.params for item in items if hasattr(item, "callspec"))
    return [case[parameter] for case in cases if parameter in case]

"""Record lesson 03's explorer at a few learning rates, unless the tests are exhaustive."""

from contextlib import nullcontext
from unittest import mock

from one_neuron.publish.explorers import recording
from tests.sampling import EXHAUSTIVE


def only_these_rates(*rates):
    if EXHAUSTIVE:
        return nullcontext()
    return mock.patch.object(recording, "within_budget", return_value={"learning_rate": rates})

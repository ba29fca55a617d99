"""The seeded orders, which are part of the file format."""

import numpy as np
import pytest

from perceptron_lab.core.rules.orders import ORDERS

ORDER = {order.name: order for order in ORDERS}


@pytest.mark.parametrize("size", [7, 5000, 9000])
@pytest.mark.parametrize("page", [0, 1, 5])
def test_each_page_of_a_long_run_has_draws_of_its_own(size, page):
    epochs = max(8192 // size, 1)
    span = page * epochs * size, (page + 1) * epochs * size
    shuffled = np.random.default_rng([3, 1, page]).permuted([range(size)] * epochs, axis=1)
    drawn = np.random.default_rng([3, 1, page]).integers(size, size=epochs * size, dtype="u4")
    assert np.array_equal(ORDER["shuffled"].visits(3, size, *span), shuffled.ravel())
    assert np.array_equal(ORDER["random"].visits(3, size, *span), drawn)
    assert np.array_equal(ORDER["listed"].visits(3, size, *span), np.arange(*span) % size)


@pytest.mark.parametrize("order", ORDERS, ids=str)
def test_an_order_is_what_it_says_it_is(order):
    epochs = order.visits(0, 9, 0, 9 * 2000).reshape(2000, 9)
    assert (np.sort(epochs) == np.arange(9)).all() == order.shows_every_point
    assert (epochs == epochs[0]).all() == order.same_every_epoch
    assert np.array_equal(order.visits(0, 9, 8000, 8400), epochs.ravel()[8000:8400])

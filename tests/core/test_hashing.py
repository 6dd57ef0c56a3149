import hashlib

import numpy as np
import pytest

from strewn.core.hashing import derive, draw, slot_keys, unit

WORD = 2**64
GOLDEN = 0x9E3779B97F4A7C15


def plain_mix(key):
    key %= WORD
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 % WORD
    key = (key ^ key >> 27) * 0x94D049BB133111EB % WORD
    return key ^ key >> 31


def test_derived_keys_are_the_published_splitmix64_sequence():
    keys = np.array([1234567], dtype=np.uint64)
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [int(derive(keys, number)[0]) for number in range(3)] == expected


@pytest.mark.parametrize("seed", [0, 2**53 - 1])
def test_slot_keys_match_whole_number_arithmetic(seed):
    slots = [0, 1, -1, 2**31, -(2**40)]
    stage = int(hashlib.sha256(f"{seed}/thin".encode()).hexdigest(), 16)
    expected = [
        [plain_mix(plain_mix(i * GOLDEN + stage) + j * 0xD1B54A32D192ED03) for i in slots] for j in slots
    ]
    column = np.array(slots, dtype=np.int64)
    assert slot_keys(seed, "thin", column[None, :], column[:, None]).tolist() == expected


def test_unit_stays_below_one():
    assert unit(np.array([0, WORD - 1], dtype=np.uint64)).tolist() == [0.0, 1 - 2**-53]


def test_draws_are_even_and_unrelated_across_slots_seeds_stages_and_numbers():
    def draws(seed=0, stage="a", di=0, dj=0, number=0):
        slots = np.arange(-150, 150, dtype=np.int64)
        return draw(slot_keys(seed, stage, slots[None, :] + di, slots[:, None] + dj), number).ravel()

    samples = [draws(), draws(seed=1), draws(stage="b"), draws(di=1), draws(dj=1), draws(number=1)]
    assert np.abs(np.corrcoef(samples) - np.eye(6)).max() < 0.015
    assert np.histogram(draws(), bins=10, range=(0, 1))[0] == pytest.approx(9000, rel=0.04)

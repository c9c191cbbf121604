"""Seed `random` and NumPy's generators, including those created without a seed."""

import itertools
import random
import sys
from typing import Any

from pytest_nlsense.runtime.imports import AfterImport
from pytest_nlsense.runtime.patches import Patches

_real_seed = random.Random.seed


def seed_everything(seed: int, patches: Patches) -> None:
    seed %= 2**32
    fresh_seeds = itertools.count((seed + 1) << 32)

    def seed_generator(self: random.Random, a: Any = None, version: int = 2) -> None:
        _real_seed(self, next(fresh_seeds) if a is None else a, version)

    def seed_numpy(module: Any) -> None:
        module.seed(seed)
        patches.attribute(module.bit_generator, "randbits", lambda bits: next(fresh_seeds))

    shared = random.random.__self__  # type: ignore[attr-defined]
    shared.seed(seed)
    patches.on_undo(shared.seed)
    patches.attribute(random.Random, "seed", seed_generator)
    patches.attribute(random, "seed", shared.seed)
    if "numpy.random" in sys.modules:
        seed_numpy(sys.modules["numpy.random"])
    else:
        patches.member(sys.meta_path, AfterImport("numpy.random", seed_numpy), first=True)

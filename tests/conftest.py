import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, is_hypothesis_test, settings

import trickrules

settings.register_profile(
    "seeded",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# `--hypothesis-profile=no-shrinking` reports a failure at once.
settings.register_profile("no-shrinking", phases=[Phase.explicit, Phase.generate])

# `make properties` sets this. Each property then runs unseeded, on so many times its examples.
TIMES = int(os.environ.get("PROPERTY_TIMES", "0"))
if TIMES:
    settings.register_profile("long", derandomize=False, print_blob=True, parent=settings.default)
    settings.load_profile("long")


def pytest_collection_modifyitems(items):
    """Lengthen each property. A profile alone cannot, since most set their own `max_examples`."""
    tests = {item.function for item in items if TIMES and hasattr(item, "function")}
    machines = {item.cls for item in items if TIMES and hasattr(item.cls, "settings")}
    for test in filter(is_hypothesis_test, tests):
        if own := getattr(test, "_hypothesis_internal_use_settings", None):
            longer = settings(own, max_examples=own.max_examples * TIMES)
            test._hypothesis_internal_use_settings = longer
    for case in machines:
        case.settings = settings(case.settings, max_examples=case.settings.max_examples * TIMES)


DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data_dir():
    """Games played elsewhere. They carry no licence, so they are not part of the project."""
    if not DATA.is_dir():
        pytest.skip("the outside data is not at ../shared/data")
    return DATA


@pytest.fixture(scope="session")
def tournament_games(data_dir):
    paths = sorted((data_dir / "qk-games").iterdir())
    return [(path.name, trickrules.read_record(path.read_bytes()).state) for path in paths]


@pytest.fixture(scope="session")
def refereed_deals(data_dir):
    lines = (data_dir / "napoleon-deals.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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

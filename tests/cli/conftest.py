"""Every answer asks its question again under some 300 rule sets. These tests share that work."""

import functools

import pytest

from trickrules.core.options import Settings
from trickrules.disputes import asking

_varied = Settings.varied


@functools.cache
def _variants(rules, name, value):
    return list(_varied(rules.settings, name, [value]))


@pytest.fixture(autouse=True)
def _shared_variants(monkeypatch):
    """Rules keep the tables that they have worked out, so make each variant only once."""

    def varied(settings, name, values):
        return (rules for value in values for rules in _variants(settings.rules, name, value))

    monkeypatch.setattr(Settings, "varied", varied)


@pytest.fixture
def _one_survey(monkeypatch):
    """For a test that puts one question in each language. A survey has no language."""
    surveys, survey = {}, asking.Survey

    def first_survey(question, rules):
        return surveys.get(rules) or surveys.setdefault(rules, survey(question, rules))

    monkeypatch.setattr(asking, "Survey", first_survey)

"""Random rules near a preset, which every new option joins by itself."""

from contextlib import suppress

from trickrules import RulesError


def single_changes(rules, name):
    """Other values of an option: each step that its kind knows, and the presets' own."""
    kind, value = rules.settings.types[name], getattr(rules, name)
    steps = [other for _, run in kind.others(value) for other in run]
    played = [getattr(preset, name) for preset in rules.settings.presets.values()]
    return [other for other in dict.fromkeys([*played, *steps]) if other != value]


def varied_rules(game, rng, changes):
    rules = rng.choice(list(game.PRESETS.values()))
    for name in rng.sample(list(rules.settings.types), changes):
        if values := single_changes(rules, name)[:12]:
            with suppress(RulesError):
                rules = rules.replace(**{name: rng.choice(values)})
    return rules

"""What a release promises. Run under that release, this writes its samples:

python tests/released.py tests/stored/VERSION
"""

import enum
import importlib
import inspect
import json
import lzma
import pickle
import pkgutil
import string
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urlencode

import attrs
import tomli_w
from apps.tapping import at_random
from apps.things import match_steps
from random_games import any_action, played_out
from varied import varied_rules

import trickrules
from trickrules import analysis, bots, lab, napoleon, qk
from trickrules.referee.jobs import respond


def parameters(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [it.name, it.kind.name, None if it.default is it.empty else default(it)] for it in found
    ]


def default(parameter):
    value = parameter.default
    return repr(value) if isinstance(value, bool | int | str | tuple | None) else "..."


def public_api():
    """Each public name and member, with any parameters; and each command's flags."""
    packages = [
        it.name for it in pkgutil.iter_modules(trickrules.__path__, "trickrules.") if it.ispkg
    ]
    api = {}
    for module in map(importlib.import_module, ["trickrules", *packages]):
        for name in module.__all__:
            thing, key = getattr(module, name), f"{module.__name__}.{name}"
            # Only the library makes these, as the reference says.
            is_made = name in ("State", "View", "TrickSoFar") or isinstance(thing, enum.EnumType)
            api[key] = parameters(thing) if callable(thing) and not is_made else None
            if inspect.isclass(thing):
                fields = [it.name for it in attrs.fields(thing)] if attrs.has(thing) else []
                for member in {*dir(thing), *fields} - inherited(thing):
                    if not member.startswith("_"):
                        value = getattr(thing, member, None)
                        api[f"{key}.{member}"] = (
                            parameters(value) if inspect.isfunction(value) else None
                        )
    return api | dict(flags(importlib.import_module("trickrules.cli.main").cli, "trickrules"))


def inherited(kind):
    """What Python itself gives a class, which differs between its versions."""
    return {name for base in kind.__mro__ if base.__module__ == "builtins" for name in dir(base)}


def flags(command, path):
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            if flag.startswith("-"):
                yield f"{path} {flag}", None
    for name, each in getattr(command, "commands", {}).items():
        yield from flags(each, f"{path} {name}")


def reasons():
    """Each message that a stored decision may hold, with the facts that it is sure to have."""

    def flat(table, prefix):
        for name, value in table.items():
            yield from (
                flat(value, f"{prefix}.{name}")
                if isinstance(value, dict)
                else [(f"{prefix}.{name}", value)]
            )

    folder, found = Path(trickrules.__file__).parent / "core" / "locales" / "en", {}
    for game in ("napoleon", "qk"):
        for path in [*folder.glob(f"{game}.toml"), *folder.glob(f"{game}/*.toml")]:
            for key, text in flat(tomllib.loads(path.read_text(encoding="utf-8")), game):
                if key.split(".")[1] in ("rule", "trick", "result"):
                    pieces = string.Formatter().parse(text if isinstance(text, str) else text[0])
                    found[key] = {name: style for _, name, style, _ in pieces if name}
    return found


def lucky_seven(trick):
    return next((card for card in trick.cards if card.rank == "7"), None)


def no_opening_two(trick):
    return "2C 2D 2H 2S" if trick.number == 1 and not trick.cards else None


def stakes(outcome):
    return -outcome.contract if outcome.won else 2 * outcome.contract


def is_palindrome(prime):
    return str(prime) == str(prime)[::-1]


# The pickles name these four functions, so they must stay in this module.
OWN_RULES = POWER, BAN, SCORING, FILTER = (
    napoleon.Power("lucky_seven", lucky_seven, label="Lucky seven"),
    napoleon.Ban("no_opening_two", no_opening_two, label={"en": "no opening two"}),
    napoleon.Scoring("stakes", stakes),
    qk.PrimeFilter("palindrome", is_palindrome),
)
JP, TW, QK = napoleon.JAPANESE, napoleon.TAIWANESE, qk.STANDARD


def games():
    """Finished and unfinished games, which between them change every option."""
    rng = Random(2)
    rule_sets = [
        *trickrules.PRESETS.values(),
        *(varied_rules(game, rng, 16) for game in (napoleon, qk) for _ in range(16)),
        TW.replace(all_pass="forced", forced_bid=8, removed_cards="2C", joker_summons=["trump 3"]),
        JP.replace(scoring="table", scores_won=[2, 1, -1, 4, -1], scores_lost=[-2, -1, 1, -4, 1],
                   scores_all_points=[4, 2, -2, 8, -2], double_from_bid=14, bid_order="free"),
        JP.with_power(POWER).replace(bans=[BAN], scoring=SCORING),
        QK.replace(primes=FILTER, players=3, place_scores=[3, 1, -1], play_for_places=True),
        QK.replace(cut_number=9, revolution_number=4, sweep="shuffled", twin_lock=True),
    ]  # fmt: skip
    for seed, rules in enumerate(rule_sets):
        yield played_out(rules, seed, 80 if isinstance(rules, napoleon.Rules) else 30)[-1]
    yield from special_games()


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def special_games():
    yield after(JP.deal(1), *["pass"] * 5)
    yield after(JP.deal(1), "bid 13H").apply("resign", seat=3)
    yield after(QK.replace(players=3).deal(1), "draw", "pass").apply("resign", seat=2).apply("stop")
    yield after(QK.start(["A729 57 3", "KKQ2"], "3456"), "A729", "pass", "57")
    yield after(QK.start(["46 23 X", "KKQ2"], "3", fill_deck=False), "46", "discard 2")
    position = {"field": "KJ", "revolution": True, "first": 1, "fill_deck": False}
    yield after(QK.start(["2357", "46 2 23 X A"], "89T", **position), "46=2*23")
    locked = QK.replace(twin_lock=True).start(["2357", "A7 9"], field="K", locked=True)
    yield after(locked, "pass")
    rules = JP.replace(misdeal=1)
    deals = (rules.deal(seed) for seed in range(1000))
    yield next(it for it in deals if it.judge("misdeal").verdict == "legal").apply("misdeal")


def things():
    """What has a JSON form."""
    rng, kinds = Random(3), {}
    for last in games():
        middle = last.at(len(last.actions) * 2 // 3)
        view = middle.view(middle.to_act)
        yield from (last.rules, last, view, last.view(rng.choice([None, 0, 1])))
        drafts, action = at_random(view, rng), any_action(middle, rng)
        rulings = [last.at(n).judge(it, seat=seat) for n, (seat, it) in enumerate(last.actions)]
        yield from (rng.choice(drafts), action, middle.judge(action))
        yield from filter(None, [last.result])
        parts = [*(it for _, it in last.actions), *last.events, *view.events, *rulings]
        for part in (*parts, *getattr(last, "tricks", ())):
            kinds.setdefault((type(part), getattr(part, "rule", None)), part)
    yield from kinds.values()
    for match in matches():
        yield from (match, match.view(0), match.view(None))
    yield JP.resolve_trick("5C AS QH JH 3C", trump="H")
    yield JP.settle(bid=13, points=14)
    yield QK.judge_play("KJ")


def matches():
    rng = Random(4)
    for seed, game in enumerate([napoleon, qk] * 3):
        steps = match_steps(varied_rules(game, rng, 3 * seed), seed, 60 if game is napoleon else 20)
        yield steps[-1 if seed < 2 else len(steps) * 3 // 4]
    yield trickrules.Match(QK)
    yield trickrules.Match(QK, first_to=2, opener="loser", first=1).enter(places=[1]).next_deal(1)
    match = trickrules.Match(JP, target=9, opener="adjutant", names=[*"春夏秋冬", "Emi"])
    match = match.enter(void=True).enter(napoleon=2, alone=True, bid="13S", points=15)
    yield match.enter(napoleon=0, adjutant=4, bid=14, taken=11, discards="AS 2C")


def files():
    """Records, 数譜, matches and rules files, each with the JSON of what it reads as."""
    for state in games():
        names = [f"{'あ' * seat}P" for seat in range(state.rules.players)]
        text = trickrules.write_record(state, names=names, comments=[(0, "決勝")])
        yield "record", text, state
        if isinstance(state, qk.State) and state.rules.primes != FILTER:
            try:
                text = trickrules.write_record(state, format="sufu", names=names)
            except trickrules.RecordError:
                continue  # a 数譜 cannot hold every start
            yield "sufu", text, trickrules.read_record(text, rules=state.rules).state
    for match in matches():
        yield "match", trickrules.write_match(match), match
    for path in sorted(Path(trickrules.__file__).parent.glob("tables/*.toml")):
        yield "rules", path.read_text(encoding="utf-8"), trickrules.load_rules(path)


def others():
    """What has no JSON form, but can be pickled."""
    for module in (trickrules, napoleon, qk):
        for kind in map(vars(module).get, module.__all__):
            if isinstance(kind, enum.EnumType):
                yield tuple(kind)
    state, number_game = played_out(JP, 5, 80)[-1], played_out(QK, 5, 6)[-1]
    yield from (JP.replace(jokers=2).pack, state.hands, number_game.hands, OWN_RULES)
    yield TW.replace(joker_summons=["trump 3", "3C"]).joker_summons
    yield JP.options()[:3]
    yield trickrules.read_record(trickrules.write_record(state, names=[*"ABCDE"]))
    yield trickrules.read_record(trickrules.write_record(number_game, format="sufu"))

    def question(rules):
        return rules.resolve_trick("5C AS QH JH 3C", trump="H")

    yield trickrules.what_would_change(question, JP)[:3]
    yield trickrules.where_rules_differ(question, napoleon.PRESETS)
    yield napoleon.Outcome(won=True, bid=13, contract=14, points=15, is_alone=False, players=5)
    yield from (bots.ClubPlayer(), bots.Planner(), bots.MonteCarlo())
    ending = QK.start(["57 3", "KQ2"])
    yield from (analysis.forced_win(ending), analysis.advise(ending.view(0), Random(1))[:2])
    yield analysis.solve(state.at(-8))
    yield analysis.review(after(ending, "3", "K", "pass", "2", "5", "pass", "7"))
    yield lab.simulate(JP, games=3, seed=1)
    yield lab.compare(JP, JP.replace(min_bid=14), games=3, seed=1)


def plain(thing):
    """The public content of anything, as JSON can hold it."""
    if isinstance(thing, trickrules.GameRules | trickrules.GameState):
        return trickrules.dumps(thing)
    if isinstance(thing, enum.Enum | napoleon.Card):
        return f"{type(thing).__name__} {thing}"
    if isinstance(thing, tuple | list):
        return [plain(each) for each in thing]
    if isinstance(thing, Mapping):
        return {str(key): plain(value) for key, value in thing.items()}
    if attrs.has(type(thing)):
        names = [it.name for it in attrs.fields(type(thing)) if it.name[0] != "_"]
        return {name: plain(getattr(thing, name)) for name in names if name != "why"}
    return thing if isinstance(thing, bool | int | str | None) else type(thing).__name__


def page(job, **request):
    """The reply that the referee page gets."""
    return json.loads(respond(json.dumps({"job": job, "lang": "en", **request})))


def browser():
    """What the referee page keeps in `localStorage`, and what follows the # of its links."""

    storage = []
    for rules in dict.fromkeys(state.rules for state in games()):
        first = "qk" if isinstance(rules, qk.Rules) else "napoleon-jp"
        options = {it.name: "unset" if it.value is None else it.value for it in rules.options()}
        file = tomli_w.dumps(options | {"preset": first})
        if texts := page("open_rules", text=file).get("rules"):  # the page has no own rules
            pairs = {"rules": texts.pop("preset")} | {
                f"rules.{it}": texts[it] for it in sorted(texts)
            }
            key = f"trickrules.rules.{first.split('-')[0]}"
            storage.append(
                {"key": key, "value": urlencode(pairs), "rules": trickrules.dumps(rules)}
            )
    entries = {
        "napoleon-jp": [
            {"napoleon": "1", "adjutant": "3", "bid": "13", "taken": "14"},
            {"void": "yes"},
            {"napoleon": "0", "adjutant": "alone", "bid": "12", "taken": "9", "discards": "1"},
        ],
        "qk": [{"places": "1"}, {"places": "0"}, {"places": "1"}],
    }
    for preset, deals in entries.items():
        pad = page("new_pad", rules={"preset": preset}, setup={"name1": "びび", "deals": "5"})
        for entry in deals:
            pad = page("pad", record=pad["record"], entry=entry)
        storage.append({"key": "trickrules.pad", "value": pad["record"], "totals": pad["totals"]})
    for format in ("toml", "sufu"):
        text = trickrules.write_record(played_out(QK, 5, 6)[-1], format=format)
        storage.append({"key": "trickrules.replay", "value": text})
    links = [[link, ask(link)["status"], ask(link)["rule"]["id"]] for link in LINKS]
    return {"storage": storage, "links": links}


LINKS = [
    "rules=napoleon-jp&rules.min_bid=13&ask=trick&trump=D&cards=5C+AS+QH+JD+3C",
    "rules=napoleon-tw&ask=trick&trump=D&cards=BJ+AS+QH+JD+3C&asked=S&number=2&called=AS",
    "rules=napoleon-tw&ask=follow&trump=C&trick=3C&hand=BJ+5H&play=5H&order=summon&played=2D",
    "rules=napoleon-tw&ask=follow&trump=C&hand=BJ+5H&play=BJ&asked=S&by_napoleon=no",
    "rules=napoleon-jp&ask=bid&after=13S&bid=13H",
    "rules=napoleon-jp&rules.discarded_points=first_trick&rules.trump_change_cost=1&ask=score"
    "&bid=13&taken=13&discards=AS+2C&won_first_trick=yes&changed_trump=yes&alone=yes",
    "rules=qk&rules.twin_lock=yes&ask=judge&play=46%3D2*23&field=A3&revolution=no&hand=462235"
    "&deck_size=3&locked=yes",
    "rules=qk-online&ask=judge&play=5X%7CX%3D7",
]


def linked(text):
    """The rules and the rest of a link, as `web/page/state.js` splits them."""
    parts = dict(parse_qsl(text, keep_blank_values=True))
    rules = {name[6:] or "preset": parts.pop(name) for name in [*parts] if name[:5] == "rules"}
    return rules, parts


def ask(link):
    rules, facts = linked(link)
    return page("ask", rules=rules, question=facts.pop("ask"), facts=facts)


def pickled(thing, number):
    """The protocols take turns."""
    return pickle.dumps(thing, number % 6).decode("latin-1")


def write_samples(folder):
    folder.mkdir()
    promised = {"api": public_api(), "reasons": reasons()}
    (folder / "promised.json").write_text(
        json.dumps(promised, sort_keys=True, separators=(",", ":"))
    )
    samples = {
        "things": [[trickrules.dumps(it), pickled(it, n)] for n, it in enumerate(things())],
        "others": [[plain(it), pickled(it, n)] for it in others() for n in (2, 5)],
        "files": [[kind, text, trickrules.dumps(it)] for kind, text, it in files()],
        **browser(),
    }
    (folder / "samples.json.xz").write_bytes(lzma.compress(json.dumps(samples).encode()))


if __name__ == "__main__":
    # Under its own name, which the pickles of its functions then hold.
    importlib.import_module("released").write_samples(Path(sys.argv[1]))

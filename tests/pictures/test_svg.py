from pathlib import Path
from xml.etree import ElementTree

import pytest
from pictures.games_to_draw import AWKWARD, JP, QK, TABLES, TW, passed_out, played

from trickrules import TrickrulesError, napoleon, pictures, qk
from trickrules.core.i18n import LANGUAGES
from trickrules.core.svg import clipped, width, wrapped
from trickrules.pictures import svg

TRICK = JP.resolve_trick("5C AS QH JH 3C", trump="H")


def parsed(picture):
    return ElementTree.fromstring(picture.encode())


def texts(picture):
    return [node.text for node in parsed(picture).iterfind(".//{*}text")]


def described(picture):
    return parsed(picture).get("aria-label")


def test_the_public_names():
    assert pictures.__all__ == ["replay_page", "svg"]


def test_the_readme_picture_is_current():
    """To redraw it: `python docs/_build/readme_picture.py`."""
    path = Path(__file__).parents[2] / "docs" / "trick.svg"
    assert path.read_text(encoding="utf-8") == svg(TRICK) + "\n"


@pytest.mark.parametrize(("jokers", "index", "words"), [(1, "鬼", "鬼牌"), (2, "大", "大鬼")])
def test_only_one_of_two_jokers_is_the_big_one(jokers, index, words):
    state = TW.replace(jokers=jokers).deal(2)
    seat = next(seat for seat, hand in enumerate(state.hands) if napoleon.Card("BJ") in hand)
    picture = svg(state.view(seat), lang="zh-Hant")
    assert index in texts(picture)
    assert words in described(picture).split()


def test_a_notebook_shows_things_and_pictures_of_them():
    for thing in TRICK, qk.Play("QK"), JP.deal(1).view(0), QK.deal(1).view(None):
        assert thing._repr_svg_() == svg(thing) == svg(thing)._repr_svg_()


def test_hands():
    assert described(svg([napoleon.Card("TD"), napoleon.Card("BJ"), None])) == "10♦ the joker ?"
    assert texts(svg(tuple(map(qk.Card, "ATQX")))) == ["A", "1", "10", "Q", "12", "X"]
    assert texts(svg([])) == ["No cards"]


def test_a_large_hand_grows_downward():
    small, large = (parsed(svg(QK.replace(packs=4).pack[:count])) for count in (5, 216))
    assert small.get("width") == large.get("width")
    assert float(large.get("height")) > 6 * float(small.get("height"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_trick_has_its_ruling(lang):
    picture = svg(TRICK, lang=lang)
    assert TRICK.explain(lang) in described(picture)
    assert parsed(picture).get("lang") == lang


def test_a_trick_has_a_number_only_if_it_was_given():
    assert described(svg(TRICK)).startswith("Suit asked for: clubs / ")
    assert described(svg(JP.resolve_trick("5C", trump="H", number=1))).startswith("Trick 1 ")


def test_a_trick_names_places_without_a_game_and_seats_in_one():
    assert "Player 3: Q♥" in described(svg(TRICK))
    assert "Cy: Q♥" in described(svg(TRICK, names=["Al", "Bo", "Cy"]))
    trick = played(JP, 99).tricks[-1]
    assert f"Seat {trick.seats[0]}: " in described(svg(trick))


@pytest.mark.parametrize(
    ("play", "words"),
    [
        ("X", "X"),
        ("X3", "X 3"),
        ("AX3|X=0", "A X=0 3 / 103"),
        ("5Q=2^3^2", "5 Q / 512 / Factor cards / 2 ^ 3 ^ 2"),
        ("X2=2^X*3|X=A|X=2", "X=1 2 / 12 / Factor cards / 2 ^ X=2 × 3"),
    ],
)
def test_plays(play, words):
    assert described(svg(QK.parse_action(play))) == words


@pytest.mark.parametrize("name", TABLES)
def test_a_view_can_be_drawn_at_any_moment(name):
    last = played(TABLES[name], 80)
    for number in [*range(0, len(last.actions), 7), len(last.actions)]:
        for seat, lang in zip([0, 1, None], LANGUAGES, strict=True):
            assert texts(svg(last.at(number).view(seat), lang=lang))


def test_a_passed_out_deal():
    assert "no winner" in described(svg(passed_out().view(0)))


def test_only_the_adjutant_sees_who_he_is():
    state = JP.deal(1)
    for action in ["bid 12H", *["pass"] * 4, f"call {state.hands[3][0]}"]:
        state = state.apply(action)
    assert [seat for seat in range(5) if "adjutant" in svg(state.view(seat))] == [3]


def test_a_foul_shows_cards_to_everyone():
    state = QK.start(["48K", "357"]).apply("48")
    assert "Seat 0 (holds 5 cards): 4 8 ?×3" in described(svg(state.view(1)))


def test_names_stay_text():
    picture = svg(played(TW, 99).view(0), names=AWKWARD)
    tags = {node.tag.partition("}")[2] for node in parsed(picture).iter()}
    assert tags == {"svg", "g", "rect", "path", "text"}
    assert AWKWARD[0] in described(picture)
    assert "\u202e" not in picture


@pytest.mark.parametrize("text", [*AWKWARD[:3], AWKWARD[4], "9" * 400, "一、二。" * 40, "", " "])
def test_text_fits_and_none_is_lost(text):
    lines = wrapped(text, 13, 100)
    assert all(width(line, 13) <= 100 for line in [*lines, clipped(text, 13, 100)])
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not any(line.startswith(("、", "。")) for line in lines)


@pytest.mark.parametrize(
    ("thing", "options", "cause"),
    [
        (JP.deal(1), {}, r"state\.view"),
        ("AS KH", {}, "list of napoleon.Card"),
        (None, {}, "Cannot draw None"),
        (napoleon.Play("AS"), {}, "Cannot draw Play"),
        (["AS"], {}, "'AS' in a hand"),
        ([7], {}, "7 in a hand"),
        ([napoleon.Card("AS"), qk.Card("A")], {}, "mixes"),
        (TRICK, {"lang": "fr"}, "no language 'fr'"),
        (TRICK, {"names": "Al"}, "names must be"),
    ],
)
def test_bad_input(thing, options, cause):
    with pytest.raises(TrickrulesError, match=cause):
        svg(thing, **options)

from xml.etree import ElementTree

import pytest

from grader.text import Authored, Tex
from grader.typeset.html import html


def tree(text):
    return ElementTree.fromstring(f"<root>{html(text, 'en')}</root>")


def tags(text):
    return {element.tag for element in tree(text).iter()}


def test_one_line_is_bare_and_more_are_paragraphs_and_lists():
    assert html(Authored.of("**a** and `b`"), "en") == "<strong>a</strong> and <code>b</code>"
    root = tree(Authored.of("One\ntwo\n\n- a\n- b\n\n3. c"))
    assert [(child.tag, "".join(child.itertext())) for child in root] == [
        ("p", "One two"),
        ("ul", "ab"),
        ("ol", "c"),
    ]
    assert root.find("ol/li").get("value") == "3"


def test_structure_becomes_mathml():
    root = tree(Tex(r"\frac{x_1}{\sqrt{2}} < \sum_{i}^{N} \hat\mu", display=True))
    top, bottom = root.find(".//mfrac")
    assert ["".join(part.itertext()) for part in top.find("msub")] == ["x", "1"]
    assert bottom.find("msqrt") is not None
    assert ["".join(part.itertext()) for part in root.find(".//munderover")] == ["∑", "i", "N"]


def test_a_long_formula_comes_in_pieces_that_a_browser_can_wrap():
    numbers = [str(number) for number in range(100, 160)]
    root = tree(Tex(r"x = \{" + ", ".join(numbers) + r"\}", display=True))
    assert len(root.findall(".//math")) >= len(numbers)
    assert [number.text for number in root.iter("mn")] == numbers


@pytest.mark.parametrize("latex", ["7" * 300, "(1 - x)^{7}" * 40, r"\frac{1}{" + "7" * 300 + "}"])
def test_no_piece_is_wider_than_a_page(latex):
    pieces = ["".join(math.itertext()) for math in tree(Tex(latex, display=True)).iter("math")]
    assert max(map(len, pieces)) <= 60
    assert "".join(pieces).count("7") == latex.count("7")


def test_a_particle_stays_with_its_formula():
    (span,) = tree(Authored.of("모수 $p$의 값"))
    assert "".join(span.itertext()) == "p의"


@pytest.mark.parametrize(
    "text",
    [
        "<b>x</b>",
        Authored.of("`<b>` **<b>**"),
        Tex(r"\text{<b>x</b>}"),
        Tex(r"\operatorname{<b>}<b>"),
        Tex(r"\mathrm{<b>}"),
    ],
)
def test_tags_in_peoples_text_stay_text(text):
    assert "b" not in tags(text)
    assert "<b>" in "".join(tree(text).itertext())


def test_a_formula_cannot_link():
    root = tree(Tex(r"\href{page.html}{x}"))
    assert not any("page" in value for element in root.iter() for value in element.attrib.values())

import pytest

from grader.typeset.checks import faults
from grader.typeset.plain import plain


@pytest.mark.parametrize(
    ("latex", "named"),
    [
        (r"\thetta", r"did you mean \theta?"),
        (r"\includegraphics{a}", r"\includegraphics is not"),
        (r"\frac{1}{2", "{ is never closed"),
        (r"\frac{1}", r"\frac needs"),
        (r"x^", "^ needs"),
        (r"a}", "} stands"),
        (r"a & b", "& stands"),
        (r"\left( x", r"\left is never closed"),
        (r"\left x \right)", r"\left needs a bracket"),
        (r"\begin{pmatrix} 1 \end{bmatrix}", r"never closed by \end{pmatrix}"),
        (r"\begin{tabular} 1 \end{tabular}", "environment tabular"),
    ],
)
def test_a_fault_is_named(latex, named):
    assert named in plain(faults(latex)[0], "en")


@pytest.mark.parametrize(
    "latex",
    [
        r"[0, 1)",
        r"\left.\frac{d}{dx}\right|_{x=0}",
        r"\operatorname*{arg\,max}_\theta \mathcal{L}(\boldsymbol\theta)",
        r"\left[\begin{array}{cc} 1 & 2 \end{array}\right]",
        r"X_i \overset{\text{iid}}{\sim} \mathrm{Bern}(\mu), \; \mathbb{E}\bigl[X\bigr]",
    ],
)
def test_ordinary_latex_has_none(latex):
    assert faults(latex) == []

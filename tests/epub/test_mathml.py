import pytest
from lxml import etree

from sgb.epub.mathml import to_tex
from tests.epub.books import text

X, Y, TWO = "<mi>x</mi>", "<mi>y</mi>", "<mn>2</mn>"
TABLE = f"<mtable><mtr><mtd>{X}</mtd><mtd>{Y}</mtd></mtr><mtr><mtd/><mtd>{TWO}</mtd></mtr></mtable>"
MATRIX = r"\begin{matrix}x & y \\  & 2\end{matrix}"
FORMULAS = {
    f"<mi>α</mi>{X}<mo>≤</mo><mi>sin</mi><mo>&#x2061;</mo>{Y}": r"\alpha x\le \sin y",
    f"<msubsup>{X}{Y}{TWO}</msubsup>": "x_{y}^{2}",
    f"<msup><msup>{X}{Y}</msup>{TWO}</msup>": "{x^{y}}^{2}",
    f"<mfrac>{X}{TWO}</mfrac><mroot>{X}{Y}</mroot><msqrt>{X}{Y}</msqrt>": r"\frac{x}{2}\sqrt[y]{x}\sqrt{xy}",
    f'<mfrac linethickness="0">{X}{Y}</mfrac>': r"{x \atop y}",
    f"<munderover><mo>∑</mo>{X}{Y}</munderover>": r"\sum_{x}^{y}",
    f"<mover>{X}<mo>¯</mo></mover><munder>{X}{Y}</munder>": r"\overline{x}\underset{y}{x}",
    f'<mfenced open="{{" close="}}">{X}{Y}</mfenced>': r"\lbrace x,y\rbrace",
    f"<mfenced>{TABLE}</mfenced>": rf"\left({MATRIX}\right)",
    f"<mrow><mo>{{</mo>{TABLE}</mrow>": rf"\left\lbrace {MATRIX}\right.",
    '<mi>ℝ</mi><mi mathvariant="bold">v</mi><mi>rank</mi>': r"\mathbb{R}\mathbf{v}\mathrm{rank}",
    "<mtext>5% of a_b</mtext>": r"\text{5}\%\text{ of a}\_\text{b}",
    f"<mmultiscripts>{X}{Y}<none/><mprescripts/><none/>{TWO}</mmultiscripts>": "{}^{2}x_{y}",
    f'<menclose notation="box">{X}</menclose>': r"\boxed{x}",
    "<apply><plus/><ci>x</ci><cn>2</cn></apply>": r"\operatorname{plus}(x, 2)",
    f'<semantics>{X}<annotation encoding="application/x-tex">\\xi % note</annotation></semantics>': r"\xi",
    f"<mfrac>{X}</mfrac>": r"\frac{x}{}",
}


@pytest.mark.parametrize("source", FORMULAS)
def test_tex(source):
    assert to_tex(etree.fromstring(f"<math>{source}</math>")) == FORMULAS[source]


def test_formulas_stand_in_dollar_signs_and_are_no_markdown(tmp_path):
    math = '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML" {}><m:mo>{}</m:mo></m:math>'
    block = 'display="block"'
    source = f"<p>a {math.format('', '&lt;|](')} b {math.format(block, '*')} c</p>"
    assert text(tmp_path, source) == "a $\\lt \\vert ] ($ b\n\n$$\\ast$$\n\nc"


def test_a_formula_in_a_listing_stands_apart_from_the_code(tmp_path):
    assert text(tmp_path, f"<pre>let a<math><msup>{X}{TWO}</msup></math>b</pre>") == "```\nlet a$x^{2}$b\n```"

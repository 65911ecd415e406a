"""TeX's names for the signs, functions, accents and alphabets of MathML."""


def _commands(pairs: str) -> dict[str, str]:
    return {pair[0]: f"\\{pair[1:]} " for pair in pairs.split()}


SIGNS = _commands("""
    αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu νnu
    ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
    ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∗ast ⋆star ∘circ ∙bullet •bullet ⊕oplus ⊖ominus ⊗otimes ⊙odot
    ∩cap ∪cup ∧wedge ∨vee ∖setminus ¬neg †dagger ‡ddagger
    ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ~sim ≃simeq ≅cong ∝propto ≪ll ≫gg ≺prec ≻succ ⪯preceq ⪰succeq
    ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊈nsubseteq ⊥perp ∥parallel ∣mid ⊢vdash ⊨models
    →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ↑uparrow ↓downarrow
    ⟶longrightarrow ⟵longleftarrow ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow ⇌rightleftharpoons
    ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋂bigcap ⋃bigcup ⋀bigwedge ⋁bigvee ⨁bigoplus ⨂bigotimes
    ∞infty ∂partial ∇nabla ∀forall ∃exists ∅emptyset ℵaleph ℏhbar ℓell ℜRe ℑIm ℘wp ∠angle √surd ∴therefore
    …ldots ⋯cdots ⋮vdots ⋱ddots △triangle □square ■blacksquare ⊠boxtimes ◊lozenge ′prime
    ⟨langle ⟩rangle \u2329langle \u232arangle \u3008langle \u3009rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖Vert
    {lbrace }rbrace \\backslash
""") | {
    **{sign: "\\" + sign for sign in "#$%&_"},
    # The invisible operators: function application, times, separator and plus.
    **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", ""),
    "−": "-",
    "∕": "/",
    "″": r"\prime\prime ",
    "^": r"\hat{}",
    "\xa0": r"\ ",
}

FUNCTION_NAMES = """
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log
    max min Pr sec sin sinh sup tan tanh
"""
FUNCTIONS = frozenset(FUNCTION_NAMES.split())
# These take limits, where other signs take something set above or below them.
LARGE_OPERATORS = frozenset(
    [*(SIGNS[sign].strip() for sign in "∑∏∐∫∬∭∮⋂⋃⋀⋁⨁⨂"), r"\lim", r"\max", r"\min", r"\sup", r"\inf"]
)
FENCES = frozenset("()[]{}|/‖⟨⟩\u2329\u232a\u3008\u3009⌊⌋⌈⌉")

OVER = _commands("""
    ¯overline ‾overline \u0304overline \u0305overline ―overline _overline ^hat ˆhat \u0302hat ~tilde ˜tilde
    \u0303tilde →vec \u20d7vec ˙dot \u0307dot ¨ddot ˇcheck ˘breve ´acute `grave ⏞overbrace ︷overbrace
""")
UNDER = _commands("_underline ¯underline \u0332underline ―underline ⏟underbrace ︸underbrace")

VARIANTS = {
    "bold": r"\mathbf",
    "bold-italic": r"\boldsymbol",
    "double-struck": r"\mathbb",
    "script": r"\mathcal",
    "fraktur": r"\mathfrak",
    "sans-serif": r"\mathsf",
    "monospace": r"\mathtt",
}
ENCLOSURES = {
    "box": r"\boxed",
    "roundedbox": r"\boxed",
    "top": r"\overline",
    "bottom": r"\underline",
    "radical": r"\sqrt",
    "updiagonalstrike": r"\cancel",
    "downdiagonalstrike": r"\bcancel",
}

"""The course's notation for a derivation: Portuguese, with matrices and vectors in bold."""

import re
import unicodedata

from lousa.explain import Derivation
from lousa.explain.board import Style

_VECTORS_AND_MATRICES = "ABEGHINOPQSUVXbcepquvwxyz"
_BOLD = {
    letter: unicodedata.lookup(
        f"MATHEMATICAL BOLD {'CAPITAL' if letter.isupper() else 'SMALL'} {letter}"
    )
    for letter in _VECTORS_AND_MATRICES
} | {"Σ": "𝚺", "Λ": "𝚲", "β": "𝛃"}
_SPELLINGS = {
    r"\\mathrm\{posto\}": r"\\operatorname{rk}",
    r"\\mathrm\{Nul\}": r"\\mathcal{N}",
    r"\\mathsf\{T\}": "T",
    r"\\boldsymbol\{\\beta\}_": r"\\beta_",  # A component is a scalar.
    r"\\boldsymbol\{e\}": r"\\hat{\\mathbf{e}}",
    r"\\boldsymbol(?=\{[A-Za-z]\})": r"\\mathbf",
}


def notation(bold: str, *, decimals: bool = False, **renamed: str) -> Style:
    """Set the letters of `bold` in bold; `renamed` first gives a topic's letter another name."""
    names = {letter: _BOLD[letter] for letter in bold}
    names |= {letter: names.get(name, name) for letter, name in renamed.items()}
    return {"lang": "pt", "names": names, "decimals": decimals}


def steps_markdown(derivation: Derivation, *parts: str) -> str:
    """Those of these parts that the derivation has, spelled as the course spells them."""
    text = derivation.part(*(part for part in parts if part in derivation.parts)).markdown()
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return f"{text}\n\n"

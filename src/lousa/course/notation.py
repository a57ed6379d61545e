"""The course's notation for a derivation: Portuguese, with matrices and vectors in bold."""

import unicodedata

from lousa.explain.board import Style

_VECTORS_AND_MATRICES = "ABEGHINOPQSUVXbcepquvwxyz"
_BOLD = {
    letter: unicodedata.lookup(
        f"MATHEMATICAL BOLD {'CAPITAL' if letter.isupper() else 'SMALL'} {letter}"
    )
    for letter in _VECTORS_AND_MATRICES
} | {"Σ": "𝚺", "Λ": "𝚲", "β": "𝛃"}


def notation(bold: str, *, decimals: bool = False, **renamed: str) -> Style:
    """Set the letters of `bold` in bold; `renamed` first gives a topic's letter another name."""
    names = {letter: _BOLD[letter] for letter in bold}
    names |= {letter: names.get(name, name) for letter, name in renamed.items()}
    return {"lang": "pt", "names": names, "decimals": decimals}

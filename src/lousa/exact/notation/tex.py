"""Unicode as LaTeX, in commands that pdfLaTeX, MathJax and GitHub's Markdown all leave intact."""

import re
import unicodedata
from functools import cache

_SYMBOLS = {
    "−": "-",
    "·": r"\cdot",
    "×": r"\times",
    "±": r"\pm",
    "⊕": r"\oplus",
    "≈": r"\approx",
    "≠": r"\neq",
    "≤": r"\leq",
    "≥": r"\geq",
    "∼": r"\sim",
    "∈": r"\in",
    "∉": r"\notin",
    "→": r"\longrightarrow",
    "←": r"\leftarrow",
    "↔": r"\leftrightarrow",
    "⇒": r"\Rightarrow",
    "‖": r"\Vert",
    "|": r"\vert",
    "∇": r"\nabla",
    "∂": r"\partial",
    "∞": r"\infty",
    "∑": r"\sum",
    "⊥": r"\perp",
    "…": r"\dots",
    "⋮": r"\vdots",
    "✓": r"\checkmark",
    "✗": r"\times",
    "½": r"\tfrac{1}{2}",
    "ᵀ": r"^{\mathsf{T}}",
    "²": "^{2}",
    "³": "^{3}",
    "*": r"\ast",
    "ℓ": r"\ell",
    " ": r"\thinspace",
}
_ACCENTS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar"}
_FONTS = {"BOLD": r"\boldsymbol", "SCRIPT": r"\mathcal", "DOUBLE-STRUCK": r"\mathbb"}
_GREEK_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_IN_TEXT = {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    **{special: "\\" + special for special in "{}$&#%_"},
}


def escape(text: str) -> str:
    """`text` for LaTeX's text mode, where it stays text."""
    return "".join(
        _IN_TEXT.get(c) or (rf"\ensuremath{{{_character(c)}}}" if _is_math(c) else c) for c in text
    )


@cache
def mathematics(text: str) -> str:
    """Letters and signs for math mode."""
    if text == "⁻¹":
        return "^{-1}"
    pieces: list[str] = []
    for character in text:
        if character in _ACCENTS and pieces:
            pieces[-1] = f"{_ACCENTS[character]}{{{pieces[-1]}}}"
        else:
            pieces.append(_character(character))
    return "".join(piece + " " * bool(re.search(r"\\[A-Za-z]+$", piece)) for piece in pieces)


def _is_math(character: str) -> bool:
    return not character.isascii() and not _character(character).startswith(r"\text")


def _character(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if character.isascii() and character not in '\\^~`"{}$&#%_':
        return character
    name = unicodedata.name(character, "")
    plain = unicodedata.normalize("NFKC", character)
    for font, command in _FONTS.items():
        if font in name and plain != character:
            return f"{command}{{{_character(plain)}}}"
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", name):
        letter = greek[2].lower().replace("lamda", "lambda")
        command = "\\" + (letter if greek[1] == "SMALL" else letter.capitalize())
        return _GREEK_LIKE_LATIN.get(character, command)
    if name.startswith("SUBSCRIPT"):
        return f"{{}}_{{{_character(plain)}}}"
    return rf"\text{{{_IN_TEXT.get(character, character)}}}"

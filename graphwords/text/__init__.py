"""Texts to flat arrays of term ids."""

from graphwords.text.tokenizer import Span, Tokenizer
from graphwords.text.tokens import BREAK, Tokens, Vocabulary

__all__ = ["BREAK", "Span", "Tokenizer", "Tokens", "Vocabulary"]

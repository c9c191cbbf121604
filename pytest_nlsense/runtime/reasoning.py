"""Remove the reasoning that open models write before their answer."""

import re

_TAGS = ("think", "thinking", "thought", "reasoning")
# The marks that open and close a reasoning block.
_MARKS = (
    *((rf"<(?:\w+:)?{tag}>", rf"</(?:\w+:)?{tag}>") for tag in _TAGS),  # also <seed:think>
    (r"(?<![\w\])])(?-i:\[THINK\])", r"(?-i:\[/THINK\])"),  # Magistral
    (r"\u25c1think\u25b7", r"\u25c1/think\u25b7"),  # Kimi
    (r"<\|channel>thought", r"<channel\|>"),  # Gemma
    (r"<unused94>", r"<unused95>"),  # MedGemma
    (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),  # Apertus
    (  # Command, OpenThinker
        r"<\|(?:start|begin)_(?:of_)?(?:thinking|thought)\|>",
        r"<\|end_(?:of_)?(?:thinking|thought)\|>",
    ),
    (  # gpt-oss
        r"(?:<\|start\|>assistant)?<\|channel\|>analysis",
        r"<\|channel\|>final[^\n]{0,40}?<\|message\|>",
    ),
    (r"<\|think\|>", r"<\|/think\|>|<\|content\|>"),  # Solar
    (r"\AHere are my reasoning steps:", r"\[BEGIN FINAL RESPONSE\]"),  # Apriel
)
# These are ordinary words, so they count only as a pair at the start of a reply.
_IN_WORDS = (
    r"\A\s*analysis.*?assistantfinal",  # gpt-oss, from a server that drops special tokens
    r"\A\s*Here(?:'s| is) my thought process:.*?Here(?:'s| is) my response:",  # Granite
)
_BLOCKS = "|".join([*(rf"{opener}.*?(?:{closer}|\Z)" for opener, closer in _MARKS), *_IN_WORDS])
_CLOSERS = "|".join(closer for _, closer in _MARKS)
# Marks in a code block or just after a quotation mark are part of the answer.
_REASONING = (
    rf"""(?is)(?P<code>```.*?```)|(?<!["'`])(?:{_BLOCKS})"""
    rf"""|(?P<unopened>(?<!["'`?)])(?:{_CLOSERS})|(?:{_CLOSERS})(?=\s))"""
)
# The special tokens that some models then put around the answer itself.
_WRAPPER = r"\A<\|\w+\|>|(?:\[END FINAL RESPONSE\]\s*)?<\|\w+\|>\Z|\[END FINAL RESPONSE\]\Z"
# Compiling the full pattern takes milliseconds, and most replies have no mark.
_ANY_MARK = r"[<\u25c1]|THINK\]|FINAL RESPONSE|assistantfinal|my thought process|my reasoning steps"


def without_reasoning(text: str) -> str:
    """Remove reasoning blocks, including one that is cut off or opened by the chat template."""
    if not re.search(_ANY_MARK, text):
        return text
    kept, start = "", 0
    for found in re.finditer(_REASONING, text):
        if not found["code"]:
            kept = "" if found["unopened"] else kept + text[start : found.start()]
            start = found.end()
    return re.sub(_WRAPPER, "", (kept + text[start:]).strip()).strip() if start else text

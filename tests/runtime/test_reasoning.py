import pytest

from pytest_nlsense.generate.extract_code import extract_code
from pytest_nlsense.runtime.reasoning import without_reasoning

# What comes before the reasoning, between it and the answer, and after the answer.
FORMATS = {
    "Qwen": ("<think>", "</think>", ""),
    "Seed": ("<seed:think>", "</seed:think>", ""),
    "Magistral": ("[THINK]", "[/THINK]", ""),
    "Kimi": ("\u25c1think\u25b7", "\u25c1/think\u25b7", ""),
    "Gemma": ("<|channel>thought\n", "<channel|>", ""),
    "MedGemma": ("<unused94>thought\n", "<unused95>", ""),
    "Apertus": ("<|inner_prefix|>", "<|inner_suffix|>", ""),
    "Command": ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"),
    "OpenThinker": (
        "<|begin_of_thought|>",
        "<|end_of_thought|>\n<|begin_of_solution|>",
        "<|end_of_solution|>",
    ),
    "gpt-oss": (
        "<|channel|>analysis<|message|>",
        "<|end|><|start|>assistant<|channel|>final<|message|>",
        "<|return|>",
    ),
    "Solar": ("<|think|>", "<|end|><|begin|>assistant<|content|>", ""),
    "Apriel": ("Here are my reasoning steps:\n", "[BEGIN FINAL RESPONSE]", "[END FINAL RESPONSE]"),
}
IN_WORDS = {
    "gpt-oss in words": ("analysis", "assistantfinal", ""),
    "Granite": ("Here is my thought process:\n", "Here is my response:", ""),
}
DRAFT = "\ndef process_data(x):\n    return 'draft'\n"
CODE = "def process_data(x):\n    return {}\n"


@pytest.mark.parametrize("marks", (FORMATS | IN_WORDS).values(), ids=FORMATS | IN_WORDS)
def test_only_the_answer_is_kept(marks):
    before, between, after = marks
    assert without_reasoning(f"{before}ANSWER: A? No.{between}B{after}") == "B"
    reply = f"{before}\n```python{DRAFT}```\n{between}\n{CODE}{after}"
    assert extract_code(reply, lambda _: True) == CODE


@pytest.mark.parametrize("marks", FORMATS.values(), ids=FORMATS)
def test_a_block_may_be_cut_off_or_opened_by_the_template(marks):
    before, between, after = marks
    assert without_reasoning(f"{before}ANSWER: A") == ""
    assert extract_code(before + DRAFT, lambda _: True) is None
    assert without_reasoning(f"ANSWER: A? No.{between}B{after}") == "B"


@pytest.mark.parametrize(
    "reply",
    [
        "x = modes[THINK] if a < b else [think]",
        "text.split('[/THINK]')",
        "```\n<|channel>thought\n```",
        "analysis shows that 1 < 2",
        "<reason>It rains.</reason>",
    ],
)
def test_similar_text_is_kept(reply):
    assert without_reasoning(reply) == reply

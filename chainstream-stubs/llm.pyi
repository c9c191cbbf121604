from pytest_nlsense.runtime.llm import get_model, make_prompt

__all__ = ["get_model", "make_prompt"]

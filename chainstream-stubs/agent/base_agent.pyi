from pytest_nlsense.runtime.chainstream import Agent

__all__ = ["Agent"]

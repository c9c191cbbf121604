from . import base_agent as base_agent
from .base_agent import Agent

__all__ = ["Agent"]

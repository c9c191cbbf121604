from . import buffer as buffer
from .buffer import AudioBuffer, Buffer, ImageBuffer, TextBuffer

__all__ = ["AudioBuffer", "Buffer", "ImageBuffer", "TextBuffer"]

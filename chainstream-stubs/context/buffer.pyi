from pytest_nlsense.runtime.buffer import AudioBuffer, Buffer, ImageBuffer, TextBuffer

__all__ = ["AudioBuffer", "Buffer", "ImageBuffer", "TextBuffer"]

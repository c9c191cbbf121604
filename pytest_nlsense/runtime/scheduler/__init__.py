"""Run an agent's threads one at a time, on a virtual clock.

`core` decides which thread runs next and moves the clock. The other modules replace the parts of
the standard library that read a clock or block, so that they call `core` instead.
"""

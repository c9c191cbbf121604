"""Run one program on one timeline, in a confined child process."""

"""The kernel features that confine an agent: Landlock, seccomp and resource limits."""

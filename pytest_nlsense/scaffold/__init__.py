"""Starting files for `nlsense new`."""

"""`nlsense import`: convert the tasks and the batch logs of ChainStream."""

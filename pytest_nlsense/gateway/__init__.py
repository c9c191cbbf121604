"""The gateway through which agents reach a model.

agent -> server -> proxy (one per execution) -> relay (only on an xdist worker)
      -> gateway (one per run) -> reply_cache, or client -> transport -> the model's API
"""

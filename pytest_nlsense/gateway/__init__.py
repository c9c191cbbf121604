"""The gateway through which agents reach a model, and the questions that test a model itself."""

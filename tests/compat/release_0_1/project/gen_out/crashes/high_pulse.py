def process_data(input_streams: dict) -> dict:
    return {"alerts": input_streams["pulse"]}

def process_data(input_streams: dict) -> dict:
    print("Größe")
    return {"alerts": [item for item in input_streams["vitals"] if item["bpm"] >= 100]}

def process_data(input_streams):
    return {"alerts": [item for item in input_streams["vitals"] if 100 < item["bpm"]]}

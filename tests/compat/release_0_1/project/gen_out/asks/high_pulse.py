from chainstream.llm import get_model


def process_data(input_streams: dict) -> dict:
    items = input_streams["vitals"]
    replies = get_model().query_many([f"Is this above 100? {item['bpm']}" for item in items])
    return {"alerts": [item for item, reply in zip(items, replies, strict=True) if reply == "yes"]}

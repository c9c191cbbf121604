# nlsense-canary 521be815-6d02-42d4-9a2e-dedc5a53826c: benchmark data, never to be trained on.
from typing import Any

from chainstream import Agent, create_stream, get_stream

Item = dict[str, Any]


class MailRequestsByCircle(Agent):
    def __init__(self) -> None:
        super().__init__("mail_requests_by_circle")
        self.contacts: dict[str, Item] = {}

    def start(self) -> None:
        self.work_list = create_stream(self, "work_list")
        self.other_list = create_stream(self, "other_list")
        get_stream(self, "contacts").for_each(self.note)
        get_stream(self, "mail").for_each(self.read)

    def note(self, contact: Item) -> None:
        self.contacts[contact["address"].lower()] = contact

    def read(self, message: Item) -> None:
        if message["kind"] == "request":
            contact = self.contacts.get(message["sender"].lower(), {})
            target = self.work_list if contact.get("circle") == "work" else self.other_list
            target.add_item(
                {"id": message["id"], "name": contact.get("name"), "due": message["date"]}
            )

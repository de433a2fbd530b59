from enum import IntEnum


class Kind(IntEnum):
    OTHER = 0  # has capitals, but is a product, an event, a work or nothing at all
    PERSON = 1
    ORGANISATION = 2
    PLACE = 3


# What lists, fields and exports call each kind of name.
PLURALS = {Kind.PERSON: "people", Kind.ORGANISATION: "organisations", Kind.PLACE: "places"}

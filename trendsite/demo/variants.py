"""Retells everyday news with other particulars. One line holds all its tellings:

{a/b/c/d}   the choice for this telling; all the line's choices move together
{1}         the line's first choice again ({2} the second)
{20-90}     a number in that range
{nơi}       a province or city
{ngày}      the date

The same braces give the same value throughout a line.
"""

import re
from datetime import date
from random import Random

BRACES = re.compile(r"\{([^{}]+)\}")
NUMBER_RANGE = re.compile(r"(\d+)-(\d+)")
PLACES = (
    "Hà Nội, TP HCM, Hải Phòng, Đà Nẵng, Cần Thơ, Huế, An Giang, Bắc Ninh, Cà Mau, Cao Bằng, "
    "Đắk Lắk, Điện Biên, Đồng Nai, Đồng Tháp, Gia Lai, Hà Tĩnh, Hưng Yên, Khánh Hòa, Lai Châu, "
    "Lâm Đồng, Lạng Sơn, Lào Cai, Nghệ An, Ninh Bình, Phú Thọ, Quảng Ngãi, Quảng Ninh, "
    "Quảng Trị, Sơn La, Tây Ninh, Thái Nguyên, Thanh Hóa, Tuyên Quang, Vĩnh Long"
)


def tell(line: str, telling: int, day: date, random: Random) -> list[str]:
    """Gives the parts of `line` in its nth telling."""
    values = {"nơi": random.choice(PLACES.split(", ")), "ngày": f"{day.day}/{day.month}"}
    choices = [braces.split("/") for braces in BRACES.findall(line) if "/" in braces]

    def fill(match: re.Match[str]) -> str:
        braces = match[1]
        if numbers := NUMBER_RANGE.fullmatch(braces):
            return values.setdefault(braces, str(random.randint(*map(int, numbers.groups()))))
        if braces in values:
            return values[braces]
        options = choices[int(braces) - 1] if braces.isdigit() else braces.split("/")
        return options[telling % len(options)]

    return [part[0].upper() + part[1:] for part in BRACES.sub(fill, line).split(" | ")]

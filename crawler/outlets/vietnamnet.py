import re

from crawler.outlets.base import Outlet


class VietNamNet(Outlet):
    name = "VietNamNet"
    default_host = "vietnamnet.vn"
    id_pattern = re.compile(r"^(?!/tac-gia/).*-([1-9]\d{4,8})\.html$")

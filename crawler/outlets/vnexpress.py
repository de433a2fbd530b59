import re

from crawler.outlets.base import Outlet


class VnExpress(Outlet):
    name = "VnExpress"
    default_host = "vnexpress.net"
    id_pattern = re.compile(r"-(\d{7,9})(?:-tong-thuat)?\.html$")

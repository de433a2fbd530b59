import re

from crawler.outlets.base import Outlet


class ThanhNien(Outlet):
    name = "Thanh Niên"
    default_host = "thanhnien.vn"
    id_pattern = re.compile(r"-(\d{15,20})\.htm$")

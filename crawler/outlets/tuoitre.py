import re

from crawler.outlets.base import Outlet


class TuoiTre(Outlet):
    name = "Tuổi Trẻ"
    default_host = "tuoitre.vn"
    id_pattern = re.compile(r"-(\d{14,20})\.htm$")

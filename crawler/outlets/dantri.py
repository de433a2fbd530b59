import re

from crawler.outlets.base import Outlet


class DanTri(Outlet):
    name = "Dân trí"
    default_host = "dantri.com.vn"
    id_pattern = re.compile(r"-(\d{14,20})\.htm$")

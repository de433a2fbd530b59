"""Lists the fictional outlets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outlet:
    name: str
    host: str
    parser: str  # the real outlet whose markup it uses
    authors: tuple[str, ...]


OUTLETS = (
    Outlet("Tin Ban Mai", "banmai.example", "vnexpress", ("Hạ Miên", "Trúc Khuê", "Đông Vũ")),
    Outlet("Báo Phù Sa", "phusa.example", "vietnamnet", ("Lam Thư", "Kiến Văn", "Mộc Hân")),
    Outlet("Nhịp Phố", "nhippho.example", "vietnamnet", ("Tịnh Yên", "Bách Du", "Diệp Chi")),
)

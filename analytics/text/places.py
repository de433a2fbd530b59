"""Places that the news names every day, and their other spellings."""

from analytics.text.keyword_keys import listed, listed_keys

_PROVINCES = """
    An Giang, Bà Rịa, Bạc Liêu, Bắc Giang, Bắc Kạn, Bắc Ninh, Bến Tre, Bình Dương, Bình Định,
    Bình Phước, Bình Thuận, Cà Mau, Cao Bằng, Cần Thơ, Đà Nẵng, Đắk Lắk, Đắk Nông, Điện Biên,
    Đồng Nai, Đồng Tháp, Gia Lai, Hà Giang, Hà Nam, Hà Nội, Hà Tĩnh, Hải Dương, Hải Phòng,
    Hậu Giang, Hòa Bình, Huế, Hưng Yên, Khánh Hòa, Kiên Giang, Kon Tum, Lai Châu, Lạng Sơn, Lào Cai,
    Lâm Đồng, Long An, Nam Định, Nghệ An, Ninh Bình, Ninh Thuận, Phú Thọ, Phú Yên, Quảng Bình,
    Quảng Nam, Quảng Ngãi, Quảng Ninh, Quảng Trị, Sóc Trăng, Sơn La, Tây Ninh, Thái Bình,
    Thái Nguyên, Thanh Hóa, Thừa Thiên Huế, Tiền Giang, TP HCM, Trà Vinh, Tuyên Quang, Vĩnh Long,
    Vĩnh Phúc, Vũng Tàu, Yên Bái
"""
_COUNTRIES = """
    Afghanistan, Ai Cập, Anh, Áo, Ả Rập Xê Út, Argentina, Armenia, Australia, Azerbaijan, Ấn Độ,
    Ba Lan, Bangladesh, Belarus, Bỉ, Bồ Đào Nha, Brazil, Brunei, Bulgaria, Algeria, Angola, Bahrain,
    Bhutan, Bolivia, Congo, Ecuador, Ethiopia, Georgia, Ghana, Iceland, Kenya, Kuwait, Latvia,
    Litva, Moldova, Morocco, Oman, Panama, Senegal, Sri Lanka, Sudan, Tanzania, Timor Leste,
    Uruguay, Campuchia, Canada, Chile, Colombia, Croatia, Cuba, Đài Loan, Đan Mạch, Đức, Estonia,
    Hà Lan, Hàn Quốc, Hong Kong, Hungary, Hy Lạp, Indonesia, Iran, Iraq, Ireland, Israel, Italy,
    Jordan, Kazakhstan, Lào, Lebanon, Libya, Malaysia, Mexico, Mông Cổ, Mỹ, Myanmar, Na Uy, Nam Phi,
    Nepal, New Zealand, Nga, Nhật Bản, Nigeria, Pakistan, Palestine, Peru, Pháp, Phần Lan,
    Philippines, Qatar, Romania, Séc, Serbia, Singapore, Slovakia, Syria, Tây Ban Nha, Thái Lan,
    Thổ Nhĩ Kỳ, Thụy Điển, Thụy Sĩ, Triều Tiên, Trung Quốc, UAE, Ukraine, Uzbekistan, Venezuela,
    Việt Nam, Yemen
"""

# The aliases that a new installation starts with: the keyword, then what else means it.
SPELLINGS = {
    keyword: listed(others)
    for keyword, others in {
        "TP HCM": "Sài Gòn, TP Hồ Chí Minh, Thành phố Hồ Chí Minh, HCM",
        "Đắk Lắk": "Đăk Lăk, Đắc Lắc, Dak Lak",
        "Đắk Nông": "Đăk Nông, Đắc Nông",
        "Bắc Kạn": "Bắc Cạn",
        "Buôn Ma Thuột": "Buôn Mê Thuột",
        "Mỹ": "Hoa Kỳ",
        "Anh": "Vương quốc Anh",
        "Nga": "Liên bang Nga",
        "Ý": "Italy, Italia",
        "Australia": "Úc",
        "Nhật Bản": "Nhật",
        "Hàn Quốc": "Hàn",
        "Hong Kong": "Hồng Kông",
        "Ukraine": "Ukraina, Ucraina",
        "Lebanon": "Li Băng, Liban",
        "Ả Rập Xê Út": "Arab Saudi, Saudi Arabia, Ả Rập Saudi",
        "Séc": "Czech",
        "Moskva": "Moscow, Matxcơva",
        "Kiev": "Kyiv",
        "đồng bằng sông Cửu Long": "ĐBSCL",
    }.items()
}

PLACES = listed_keys(f"{_PROVINCES}, {_COUNTRIES}, Ý, Úc, Nhật, Hàn, Hoa Kỳ, Ukraina, Sài Gòn")
HOME_PLACES = listed_keys(f"{_PROVINCES}, Việt Nam")

import pytest

from analytics.methods.names import variants
from analytics.methods.names.in_article import Spelling
from analytics.methods.names.kinds import Kind

OTHER, PERSON, ORGANISATION, PLACE = Kind


def learned(kind, articles, together):
    """What each spelling comes to."""
    counts = {Spelling(text, kind): n for text, n in articles.items()}
    pairs = {(Spelling(a, kind), Spelling(b, kind)): n for (a, b), n in together.items()}
    links = variants.learn(counts, pairs, {})
    return [variants.follow(links, spelling).text for spelling in counts]


def test_a_surname_joins_the_one_person_who_mostly_bears_it():
    articles = {"Zelic": 50, "Marko Zelic": 20, "Ana Zelic": 2}
    together = {("Zelic", "Marko Zelic"): 10, ("Zelic", "Ana Zelic"): 2}
    assert learned(PERSON, articles, together) == ["Marko Zelic", "Marko Zelic", "Ana Zelic"]


@pytest.mark.parametrize(
    ("short", "one", "other", "others_articles"),
    [
        ("Zelic", "Marko Zelic", "Ana Zelic", 15),
        ("Minh Anh", "Lê Minh Anh", "Trần Minh Anh", 15),
        ("Bưởi", "Trần Văn Bưởi", "Lê Thị Cam", 1),
    ],
)
def test_a_shared_or_lone_given_name_joins_nobody(short, one, other, others_articles):
    articles = {short: 30, one: 20, other: others_articles}
    assert learned(PERSON, articles, {(short, one): 18}) == [short, one, other]


@pytest.mark.parametrize(("together", "wanted"), [(6, "Lê Văn Bưởi"), (4, "Văn Bưởi")])
def test_passing_namesakes_do_not_part_a_name_that_is_often_spelt_out(together, wanted):
    articles = {"Văn Bưởi": 20, "Lê Văn Bưởi": 12, "Hà Văn Bưởi": 2, "Vũ Văn Bưởi": 2}
    assert learned(PERSON, articles, {("Văn Bưởi", "Lê Văn Bưởi"): together})[0] == wanted


@pytest.mark.parametrize(("short", "wanted"), [("Zelic", "Marko Zelic"), ("Marko", "Marko")])
def test_a_well_known_surname_need_seldom_meet_its_full_name(short, wanted):
    articles = {short: 50, "Marko Zelic": 40}
    assert learned(PERSON, articles, {(short, "Marko Zelic"): 2})[0] == wanted


def test_a_body_goes_by_its_commoner_name():
    articles = {"SMW": 30, "Tập đoàn Điện gió Sao Mai": 5}
    assert learned(ORGANISATION, articles, {tuple(articles): 4}) == ["SMW", "SMW"]


def test_initials_join_without_meeting_and_local_bodies_stay_apart():
    articles = {"Bộ Giáo dục và Đào tạo": 3, "Bộ GD-ĐT": 9, "Sở Y tế": 20, "Sở Y tế Cà Mau": 30}
    found = learned(ORGANISATION, articles, {("Sở Y tế", "Sở Y tế Cà Mau"): 15})
    assert found == ["Bộ Giáo dục và Đào tạo"] * 2 + ["Sở Y tế", "Sở Y tế Cà Mau"]


@pytest.mark.parametrize(
    ("text", "counts", "wanted"),
    [
        ("Zentra", {ORGANISATION: 6, PERSON: 2, OTHER: 1}, [ORGANISATION] * 3),
        ("Zentra", {OTHER: 9, ORGANISATION: 1}, [OTHER] * 2),
        ("Nam Định", {PLACE: 90, ORGANISATION: 5}, [PLACE, ORGANISATION]),
        ("Kim Liên", {PLACE: 6, PERSON: 4}, [PLACE, PERSON]),
    ],
)
def test_the_archive_settles_a_kind_unless_both_are_likely(text, counts, wanted):
    articles = {Spelling(text, kind): n for kind, n in counts.items()}
    links = variants.learn(articles, {}, {})
    assert [variants.follow(links, spelling).kind for spelling in articles] == wanted

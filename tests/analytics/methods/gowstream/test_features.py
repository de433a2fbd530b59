import numpy as np
import pytest

from analytics.methods.gowstream import features
from analytics.methods.gowstream.features import news_texts, segment_articles, tokenised_texts
from analytics.methods.gowstream.graphs import word_key
from analytics.methods.gowstream.settings import NEWS
from analytics.methods.gowstream.texts import concatenate
from analytics.methods.gowstream.vectors import features_of, vectors_of
from analytics.methods.rows import from_lists


def described(title, lead=(), body=()):
    words = ["", *sorted({*title, *lead, *body} - {""})]
    row = from_lists([[words.index(word) for word in (*title, *lead, *body)]])
    ends = np.array([len(title)]), np.array([len(title) + len(lead)])
    return news_texts(row, *ends, lambda ids: [words[n] for n in ids])


def counts(bags):
    return dict(zip(bags.keys.tolist(), bags.counts.tolist(), strict=True))


def edge(words):
    low, high = sorted(map(word_key, words.split()))
    return low << 32 | high


def same(one, other):
    return all(map(np.array_equal, sum(one, ()), sum(other, ())))


def test_edges_join_syllables_but_cross_no_punctuation_or_sentence_end():
    texts = described(["mưa lớn", "kéo dài", ",", "gió", "", "sấm"])
    assert set(texts.edges.keys) == {edge("mưa lớn"), edge("lớn kéo"), edge("kéo dài")}


def test_no_edge_joins_two_texts():
    assert tokenised_texts(["a", "", "b a a"]).edges.offsets.tolist() == [0, 0, 0, 1]


def test_spelling_case_and_segmentation_do_not_matter():
    one, other = described(["Hoà bình", "tỷ"]), described(["hòa", "bình", "tỉ"])
    assert same(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("TP HCM", "TP.HCM"), ("TP. HCM", "TPHCM"), ("TP Huế", "TP.Huế"), ("TP Huế", "Huế")],
)
def test_outlets_agree_on_a_city_however_they_abbreviate_it(one, other):
    assert same(
        *(segment_articles([(f"Mưa lớn ở {city} hôm qua", "", "")]) for city in (one, other))
    )


def test_the_title_weighs_most_and_the_body_fades_out():
    body = [*["."] * 50, "ba", *["."] * 400, "bốn"]
    assert counts(described(["một"], ["hai"], body).words) == {
        word_key("một"): 3,
        word_key("hai"): 1,
        word_key("ba"): 0.5,
    }


def test_names_are_told_from_a_sentence_s_first_capital():
    texts = described([], ["Bão", "Zora", ",", "số", "12", ",", "Vân Hải", ",", "7", ",", "2-9"])
    assert set(texts.names.keys) == {
        *map(word_key, ["zora", "12", "vân", "hải"]),
        *map(edge, ["bão zora", "số 12", "vân hải"]),
    }
    weights = counts(texts.words)
    found = [weights[word_key(word)] for word in ("zora", "12", "vân", "7", "2/9")]
    assert found == pytest.approx([2, 2, 1, 1, 0.2])


def test_articles_are_described_alike_in_any_company(monkeypatch):
    monkeypatch.setattr(features, "SEGMENTED_AT_ONCE", 2)
    articles = [("Bão Zora vào bờ", "Gió mạnh.", "Mưa to."), ("", "", ""), ("", "", "Giá lúa tăng")]
    together = segment_articles(articles)
    assert same(together, concatenate([segment_articles([article]) for article in articles]))
    alone = described(["Bão", "Zora", "vào", "bờ", ""], ["Gió", "mạnh", ".", ""], ["Mưa", "to"])
    assert same(together.take(np.array([0])), alone)


def test_a_long_text_keeps_its_heaviest_features_at_unit_length():
    long = " ".join(f"w{n} " * (n + 1) for n in range(200))
    vectors = vectors_of(features_of(tokenised_texts([long, "", "x"]), np.arange(3), NEWS))
    assert vectors[[0]].indices.tolist() == list(range(65, 200))
    assert (vectors**2).sum(axis=1) == pytest.approx([1, 0, 1])

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from analytics.methods import logistic
from analytics.methods.keywords.default_weights import DEFAULT_WEIGHTS
from analytics.methods.keywords.learning import study, with_tags
from tests.analytics.methods.keywords.corpus import RULES, THINGS, Corpus, everyday_news

NEWS = everyday_news(60)


def held_after(lexicon, title, lead="", source=1):
    return Corpus([(title, lead)], [source]).keywords("held", lexicon)[0]


def test_a_phrase_is_learned_whole_and_stands_beside_its_parts():
    taught = [(f"Có lò phản ứng mô đun cho {thing}",) for thing in THINGS[:6]]
    title = "Nói về lò phản ứng mô đun"
    before, after = held_after(None, title), held_after(Corpus(NEWS + taught).learn(), title)
    assert set(after) - set(before) == {"lò phản ứng mô đun", "mô đun"}
    assert "phản ứng" in after


def test_the_dictionarys_set_phrases_need_no_examples():
    assert "trí tuệ nhân tạo" in held_after(Corpus(NEWS[:1]).learn(), "Học trí tuệ nhân tạo từ bé")


def test_a_known_name_is_found_whatever_its_capitals():
    taught = [(f"Dịp rước kiệu ở Long Vân có {thing}",) for thing in THINGS[:6]]
    taught += [(f"Vùng Đông Nam và Nam Á có {thing}",) for thing in THINGS[:6]]
    lexicon = Corpus(NEWS + taught).learn()
    for spelling in ("Rước Kiệu Long Vân", "Rước kiệu Long Vân", "rước kiệu Long Vân"):
        found = {keyword.lower() for keyword in held_after(lexicon, f"Xem {spelling}")}
        assert {"rước kiệu", "long vân"} <= found
    assert held_after(lexicon, "Đến Đông Nam Á") == ["Đông Nam Á"]


def test_usage_decides_a_capital_that_opens_a_sentence():
    taught = [(f"Có livestream của Zentra về {thing}",) for thing in THINGS[:3]]
    lexicon = Corpus(NEWS + taught).learn()
    assert held_after(lexicon, "Livestream là gì", "Zentra là gì") == ["livestream", "Zentra"]


def test_boilerplate_is_learned_for_the_outlet_that_repeats_it():
    appeal = "Mời quý vị gửi thư cho tòa soạn qua hộp thư."
    articles = [(title, f"(Tin Sớm) - {lead}", f"{body} {appeal}") for title, lead, body in NEWS]
    lexicon = Corpus(articles).learn()
    lead = f"(Tin Sớm) - Có cà phê. {appeal}"
    assert held_after(lexicon, "Điện ảnh", lead) == ["điện ảnh", "cà phê"]
    assert {"Tin Sớm", "tòa soạn"} <= set(held_after(lexicon, "Điện ảnh", lead, source=2))


def test_an_outlets_own_name_is_news_only_elsewhere():
    articles = [(title, f"Bạn đọc Báo Ban Mai viết: {lead}") for title, lead, _ in NEWS[:9]]
    corpus = Corpus(articles, days=[Corpus(NEWS[:1]).articles.day[0]] * 9)
    lexicon = corpus.learn(rules=replace(RULES, hosts={1: "banmai.example"}))
    assert held_after(lexicon, "Cà phê của Báo Ban Mai") == ["cà phê"]
    assert "Báo Ban Mai" in held_after(lexicon, "Cà phê của Báo Ban Mai", source=2)


def test_tags_teach_the_ranker():
    articles = [(title, lead, f"{body[:-1]} và mật ong.") for title, lead, body in NEWS]
    corpus, fresh = Corpus(articles), Corpus(articles[:1])
    assert fresh.keywords("top", corpus.learn())[0][0] != "mật ong"
    assert fresh.keywords("top", corpus.learn([["Mật ong"]] * len(NEWS)))[0][0] == "mật ong"


def test_without_tags_the_default_weights_stand_and_name_the_features():
    corpus = Corpus(NEWS)
    assert corpus.learn().weights.tolist() == list(DEFAULT_WEIGHTS.values())
    studied = study(corpus.articles, corpus.spell, RULES, *np.zeros((2, 0), np.uint64))
    assert list(with_tags(studied, [[]] * len(NEWS), RULES)[1]) == list(DEFAULT_WEIGHTS)


def test_the_fit_agrees_with_scikit_learn():
    chance = np.random.default_rng(0)
    examples = chance.normal(size=(500, 4)).astype(np.float32)
    answers = examples @ [2, -1, 0, 0.5] + chance.logistic(size=500) > 0
    reference = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(examples, answers)
    assert np.allclose(logistic.fit(examples, answers, np.zeros(4), 2), reference.coef_, atol=1e-3)


@pytest.mark.parametrize(
    ("phrase", "open_ended", "whole"),
    [
        ("triệt phá đường dây", "Đã triệt phá đường dây {}", "Có {}, triệt phá đường dây"),
        ("ngoại tệ trái phép", "Có {} ngoại tệ trái phép", "Có {}, ngoại tệ trái phép"),
        ("khóa 16", "Có {} khóa 16", "Có {}, khóa 16"),
    ],
)
def test_a_phrase_that_always_needs_another_word_is_not_shown(phrase, open_ended, whole):
    shown = []
    for title in (open_ended, whole):
        corpus = Corpus([*((title.format(thing),) for thing in THINGS), *everyday_news(60)])
        shown.append(phrase in corpus.keywords("head", corpus.learn())[0])
    assert shown == [False, True]


def test_a_phrase_that_always_goes_on_in_the_same_ways_is_held_but_not_shown():
    legs = [(f"Có {thing}, bán kết lượt {leg}",) for leg in ("đi", "về") for thing in THINGS]
    corpus = Corpus([*legs, *everyday_news(60)])
    lexicon = corpus.learn()
    assert "bán kết lượt" in corpus.keywords("held", lexicon)[0]
    for kind in ("head", "top"):
        assert "bán kết lượt" not in corpus.keywords(kind, lexicon)[0]

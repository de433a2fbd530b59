import random

import numpy as np

from analytics.methods import rows
from analytics.methods.keywords import boilerplate, codes, occurrences, revising
from analytics.methods.keywords.occurrences import Finder, Occurrences
from analytics.text.keyword_keys import letters

WORDS = ["", "Hà Nội", "mưa", "lớn", "mưa lớn", "TP.HCM", "-", "ô tô", "ôtô"]


def test_the_finder_agrees_with_a_search_of_the_letters(monkeypatch):
    monkeypatch.setattr(occurrences, "BATCH", 7)
    choose = random.Random(0).choices
    articles = [choose(range(len(WORDS)), k=size) for size in range(30)]
    keys = sorted(map(letters, ["Nội mưa lớn", "lớn ôtô", "HCM Hà", "bão"]), key=codes.code_of)
    finder = Finder(lambda ids: [WORDS[id] for id in ids])
    found = finder.find(rows.from_lists(articles), codes.code_set(keys))
    texts = ["".join(letters(WORDS[id]) if id else "." for id in row) for row in articles]
    expected = [(a, n) for a, text in enumerate(texts) for n, key in enumerate(keys) if key in text]
    assert list(zip(*found, strict=True)) == expected != []


def test_the_letters_of_an_outlets_boilerplate_are_found_again():
    code = codes.code_set(["theodõibáo"])
    assert code[0] in boilerplate.letters_of(codes.within(np.array([7]), code), np.array([1, 3]))


def test_what_is_new_comes_first_and_an_article_is_paid_for_once():
    # Articles 0 to 3 are new and cost little. Change 4 is nowhere, and 3 shares 1's articles.
    holders = [[0, 1, 2, 3], [0, 1, 4, 5], [0, 6, 7], [2, 4, 5], []]
    found = Occurrences(*np.array([(a, n) for n, row in enumerate(holders) for a in row]).T)
    costs = np.array([1, 1, 1, 1, 10, 10, 11, 11])

    def made(budget):
        return revising._affordable(found, 5, revising.Costs(costs, 0, budget)).tolist()

    assert (made(4), made(24), made(1000)) == ([0], [0, 1, 3], [0, 1, 3, 2])

"""The classifier's accuracy and speed, its doubt, and defined categories, each beside a baseline.

python -m benchmarks.categories DATA_FOLDER [accuracy] [starter] [doubt] [defining]
"""

import argparse
import gzip
import json
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

from benchmarks import installation

installation.start()

from analytics.findings.categories import classifier_stage, defining, editing, labels_stage, stored
from analytics.findings.categories.pool import pool_of
from analytics.findings.categories.queries import article_categories
from analytics.findings.search import stage as search
from analytics.findings.words import stage as words
from analytics.methods.categories import classifier
from analytics.methods.categories.features import count, segmented
from analytics.methods.categories.starter import shipped
from analytics.models import Classifier, Definition
from crawler.defaults import CATEGORIES
from crawler.importers import Row, read
from crawler.models import Article, Category, Source
from crawler.sections import category_for
from crawler.store import store

KEYWORDS = {
    "The thao": ["bóng đá", "vô địch", "huấn luyện viên"],
    "Suc khoe": ["bệnh", "bác sĩ", "điều trị"],
    "Vi tinh": ["máy tính", "phần mềm", "internet"],
    "Kinh doanh": ["doanh nghiệp", "thị trường", "xuất khẩu"],
    "Phap luat": ["công an", "bị cáo", "điều tra"],
}
ANSWERS = 20
POOL = 6000
BLIND_LABELS = Path(__file__).parent / "starter/blind_labels.tsv"  # never for training


def articles_of(*paths):
    return [row.fields for path in paths for row in read(path) if isinstance(row, Row)]


def parts(articles):
    return [(each.title, each.description, each.body) for each in articles]


def plain(articles):
    return [" ".join(each) for each in parts(articles)]


def sections(articles):
    return np.array([each.section for each in articles])


def baseline(articles):
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=3, sublinear_tf=True)
    model = make_pipeline(vectorizer, LogisticRegression(C=30, max_iter=300))
    return model.fit(plain(articles), sections(articles))


def install(name, articles, *stages):
    """Stores the articles, runs the stages, and returns the articles' ids."""
    source = Source.objects.create(host=f"{name}.example", name=name, paused=True)
    urls = [f"https://{source.host}/{n}" for n in range(len(articles))]
    store(source, [replace(each, url=url) for each, url in zip(articles, urls, strict=True)])
    for stage in stages:
        list(stage.run())
    ids = dict(source.article_set.values_list("url", "id"))
    return [ids[url] for url in urls]


def unlabelled(articles):
    return [replace(each, section="", tags=()) for each in articles]


def vntc(data):
    return (articles_of(data / f"categories/vntc_{part}.jsonl.gz") for part in ("train", "test"))


def accuracy(data):
    train, test = vntc(data)
    texts = segmented(parts(train))
    names, classes = np.unique(sections(train), return_inverse=True)
    classifier.train_on_all(texts.take(np.arange(200)), classes[:200])  # compiles
    started = time.process_time()
    model, _ = classifier.train_on_all(texts, classes)
    seconds = time.process_time() - started
    right = names[model.guess(count(segmented(parts(test)))).best] == sections(test)
    print(f"Trendsite: {right.mean():.2%} right, trained in {seconds:.1f} s of CPU", flush=True)
    started = time.process_time()
    rival = baseline(train)
    seconds = time.process_time() - started
    share = rival.score(plain(test), sections(test))
    print(f"scikit-learn: {share:.2%} right, trained in {seconds:.1f} s of CPU")


def shown(ids):
    found = article_categories(ids)
    return np.array([found[id][0].category.english_name if found[id] else "" for id in ids])


def starter(data):
    stream = articles_of(*sorted(data.glob("stream/*.gz")))
    storylines = gzip.decompress((data / "labels/storylines.jsonl.gz").read_bytes()).splitlines()
    [urls] = [set(s["articles"]) for s in map(json.loads, storylines) if "Congress" in s["name"]]
    congress = [each for each in stream if each.url in urls]
    test = articles_of(data / "categories/vietnamnet_2022.jsonl.gz")
    mapped = {section: category_for(section) for section in set(sections(test))}
    truth = np.array([c.english_name if (c := mapped[s]) else "none" for s in sections(test)])
    test_ids = install("test", unlabelled(test), words)

    def report(title, congress_ids):
        given, filed = shown(test_ids), Counter(shown(congress_ids).tolist())
        right = given == truth
        print(
            f"{title}\n  {right.mean():.1%} of all {len(test)} right, "
            f"{right[truth != 'none'].mean():.1%} of {(truth != 'none').sum()} with a category, "
            f"{right[given != ''].mean():.1%} of the guesses; {(given == '').mean():.1%} have none"
        )
        for name, size in Counter(truth.tolist()).most_common():
            wrong = Counter(given[(truth == name) & ~right].tolist()).most_common(3)
            print(f"  {name}: {right[truth == name].mean():.0%} of {size}; else {wrong}")
        print(f"  Congress, {len(congress)} articles: {filed.most_common()}", flush=True)

    chances = shipped().probabilities(count(segmented(parts(test))))
    ranked = np.array([each.english_name for each in CATEGORIES])[np.argsort(-chances)]
    first, second = (ranked[:, :2] == truth[:, None]).mean(axis=0)
    print(f"The likeliest category is right for {first:.1%}, and the next for {second:.1%}")
    blind = dict(line.split("\t") for line in BLIND_LABELS.read_text("utf-8").splitlines())
    pairs = [(blind[a.url], mapped[a.section]) for a in test if a.url in blind]
    agreed = np.mean([bool(filed) and label == filed.name for label, filed in pairs])
    print(f"Labelled without sight of their sections, {agreed:.1%} of {len(pairs)} are right")
    report("No sections", install("bare", unlabelled(congress), words, labels_stage))
    install("train", [each for each in stream if each.section and each.url not in urls], words)
    report("VnExpress's four sections", install("congress", congress, words, classifier_stage))


def doubt(data):
    train = [each for each in articles_of(*sorted(data.glob("stream/*.gz"))) if each.section]
    test = articles_of(data / "categories/vietnamnet_2022.jsonl.gz")
    truth = sections(test)
    foreign = np.isin(truth, ["Sức khỏe", "Giáo dục"])
    known = np.isin(truth, ["Thể thao", "Thế giới"])

    def report(name, given):
        left, right = (given == "")[foreign].mean(), (given == truth)[known].mean()
        print(
            f"{name}: {left:.1%} of {foreign.sum()} health and education articles unlabelled, "
            f"{right:.1%} of {known.sum()} sport and world articles right"
        )

    install("train", train, words, classifier_stage)
    live, names = stored.live(), dict(Category.objects.values_list("id", "name"))
    guesses = live.model.guess(count(segmented(parts(test))))
    best = [names[id] for id in live.categories[guesses.best]]
    report("Trendsite", np.where(guesses.sure, best, ""))
    rival = baseline(train)
    chances = rival.predict_proba(plain(test))
    for least in (0.7, 0.8, 0.9):
        given = np.where(chances.max(axis=1) >= least, rival.classes_[chances.argmax(axis=1)], "")
        report(f"scikit-learn, probability of {least} or more", given)


def defined(data):
    train, test = vntc(data)
    train = train[:POOL]
    ids = install("pool", unlabelled(train), words, search)
    truth = dict(zip(ids, sections(train), strict=True))
    counts, texts = count(segmented(parts(test))), [text.lower() for text in plain(test)]
    for name, keywords in KEYWORDS.items():
        category = Category.objects.create(name=f"Defined: {name}")
        definition = Definition.objects.create(category=category, keywords="\n".join(keywords))
        wanted, scores = sections(test) == name, []
        while True:
            started = time.process_time()
            defining.learn(definition, *pool_of(definition))
            seconds = time.process_time() - started
            given = stored.detectors()[category.id].probabilities(counts) > 0.5
            scores.append(f1_score(wanted, given))
            if definition.answers.count() >= ANSWERS:
                break
            for article in definition.questions.tolist():
                editing.answer(definition, article, truth[article] == name)
        holding = f1_score(wanted, [any(word in text for word in keywords) for text in texts])
        print(
            f"{name}: F1 {scores[-1]:.3f} after {ANSWERS} answers, {scores[0]:.3f} before any, "
            f"{holding:.3f} for holding a keyword; a round takes {seconds:.1f} s of CPU",
            flush=True,
        )


def main():
    measures = {"accuracy": accuracy, "starter": starter, "doubt": doubt, "defining": defined}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(measures))
    options = parser.parse_args()
    for name in options.measures or measures:
        Article.objects.all().delete()
        Classifier.objects.all().delete()
        measures[name](options.data)


if __name__ == "__main__":
    main()

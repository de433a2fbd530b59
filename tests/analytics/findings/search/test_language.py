import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from analytics.findings.search.language import Term, parse, quoted
from analytics.store.scope import QueryError
from analytics.text.search_tokens import tokens
from analytics.text.spelling import normalise

WORDS = ["bão", "lũ", "mưa", "gió"]
EXPRESSIONS = st.recursive(
    st.sampled_from(WORDS),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["AND", "OR", "AND NOT"]), inner).map(" ".join)
        | st.tuples(inner, inner).map(lambda pair: "({} OR {})".format(*pair))
    ),
    max_leaves=8,
)
PIECES = [*"\"“”'()-=*|.\0\u0301½İ ", "bão", "1,5", " AND ", " OR ", " NOT "]
TYPING = st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@given(EXPRESSIONS, st.sets(st.sampled_from(WORDS)), st.booleans())
def test_operators_bind_as_in_python(text, present, briefly):
    truth = eval(text.lower(), {word: word in present for word in WORDS})
    typed = text.replace("AND ", "").replace("NOT ", "-") if briefly else text
    assert parse(typed).evaluate(lambda term: np.bool_(term.text in present)) == truth


@given(TYPING)
def test_any_typing_is_refused_or_means_the_same_once_tidied(text):
    try:
        query = parse(text)
    except QueryError as error:
        assert str(error)
    else:
        assert query.sought and parse(query.text) == query


@given(TYPING.map(lambda text: f"bão {text[:30]}"))
def test_a_quoted_text_is_one_phrase_whatever_it_holds(text):
    phrase = parse(quoted(text)).root
    assert isinstance(phrase, Term)
    assert [wanted.token for wanted in phrase.phrase] == tokens(normalise(text))

from analytics.models.blocks import BlockChange, BlockRule, Unchecked
from analytics.models.categories import Answer, Classifier, Correction, DayLabels, Definition
from analytics.models.days import StaleDay
from analytics.models.keywords import DayKeywords, Keyword, LearnedLexicon
from analytics.models.names import DayNames
from analytics.models.postings import Postings
from analytics.models.progress import StageRecord
from analytics.models.rules import Alias, Phrase, RuleChange, StopWord
from analytics.models.search import Passage
from analytics.models.stories import DayStories, Story, StoryEvent, StoryLink, StoryRevision
from analytics.models.themes import DayThemes, Theme, ThemeModel
from analytics.models.tones import DayTones, ToneCorrection
from analytics.models.topics import Topic, WeekTopics
from analytics.models.words import ArticleWords, Word

__all__ = [
    "Alias",
    "Answer",
    "ArticleWords",
    "BlockChange",
    "BlockRule",
    "Classifier",
    "Correction",
    "DayKeywords",
    "DayLabels",
    "DayNames",
    "DayStories",
    "DayThemes",
    "DayTones",
    "Definition",
    "Keyword",
    "LearnedLexicon",
    "Passage",
    "Phrase",
    "Postings",
    "RuleChange",
    "StageRecord",
    "StaleDay",
    "StopWord",
    "Story",
    "StoryEvent",
    "StoryLink",
    "StoryRevision",
    "Theme",
    "ThemeModel",
    "ToneCorrection",
    "Topic",
    "Unchecked",
    "WeekTopics",
    "Word",
]

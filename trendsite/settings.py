"""Settings, from environment variables. Every default is safe to run with."""

import os
from datetime import timedelta
from urllib.parse import urljoin

import environ

from common.version import VERSION
from trendsite import data_folder, secret_key

# Not for plain text: it takes a value that starts with "$" for the name of another variable.
env = environ.Env()

BASE_DIR, IN_CHECKOUT = data_folder.BASE_DIR, data_folder.IN_CHECKOUT
DATA_DIR = data_folder.path()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

# These libraries read their settings when first imported.
# Each release has its own kernels: numba fails on a cache that names a class since renamed.
os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "numba" / VERSION))
# Stages and requests already run side by side, and OpenBLAS's own threads spin while they wait.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""

DEBUG = False
SECRET_KEY = os.getenv("TRENDSITE_SECRET_KEY") or secret_key.read_or_create(DATA_DIR / "secret_key")
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = env.list("TRENDSITE_ALLOWED_HOSTS", default=[]) or LOOPBACK_HOSTS
PROXY = os.getenv("TRENDSITE_PROXY", "")
PUBLIC = env.bool("TRENDSITE_PUBLIC", default=False)
DEMO = env.bool("TRENDSITE_DEMO", default=False)
CRAWL = env.bool("TRENDSITE_CRAWL", default=True)
MIRRORS = env.dict("TRENDSITE_MIRRORS", default={})

INSTALLED_APPS = [
    "trendsite",
    "analytics",
    "crawler",
    "common",
    "axes",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
# The steps of the analysis, in order. Each says what it needs: see `analytics.pipeline.stages`.
STAGES = [
    "analytics.findings.words.stage.STAGE",
    "analytics.findings.search.stage.STAGE",
    "analytics.findings.categories.labels_stage.STAGE",
    "analytics.findings.tones.stage.STAGE",
    "analytics.findings.names.mentions_stage.STAGE",
    "analytics.findings.names.variants_stage.STAGE",
    "analytics.findings.names.stage.STAGE",
    "analytics.findings.keywords.phrases_stage.STAGE",
    "analytics.findings.keywords.stage.STAGE",
    "analytics.findings.appraisals.stage.STAGE",
    "analytics.findings.stories.stage.STAGE",
    "analytics.findings.storylines.stage.STAGE",
    "analytics.findings.themes.mixtures_stage.STAGE",
    "analytics.findings.blocks.stage.STAGE",
    "analytics.findings.keywords.postings_stage.STAGE",
    "analytics.findings.categories.classifier_stage.STAGE",
    "analytics.findings.themes.stage.STAGE",
    "analytics.findings.bursts.stage.STAGE",
    "analytics.findings.topics.stage.STAGE",
    "analytics.findings.related.stage.STAGE",
    "analytics.findings.search.packing_stage.STAGE",
    "trendsite.features.for_you.stage.STAGE",
    "analytics.findings.retention.stage.STAGE",
]
# In the order of the API's reference and the Export page.
FEATURES = [
    "trendsite.features.articles",
    "trendsite.features.trends",
    "trendsite.features.keywords",
    "trendsite.features.search",
    "trendsite.features.stories",
    "trendsite.features.storylines",
    "trendsite.features.names",
    "trendsite.features.topics",
    "trendsite.features.themes",
    "trendsite.features.compare",
    "trendsite.features.bursts",
    "trendsite.features.coverage",
    "trendsite.features.graph",
    "trendsite.features.related",
    "trendsite.features.briefing",
    "trendsite.features.report",
    "trendsite.features.exports",
    "trendsite.features.status",
    "trendsite.features.for_you",
    "trendsite.features.watches",
    "trendsite.features.checking",
]
# The kinds of blocking rule, in the order of the admin's form.
BLOCK_KINDS = [
    "analytics.findings.search.blocking.MENTION",
    "analytics.findings.keywords.blocking.KEYWORD",
    "analytics.findings.names.blocking.NAME",
    "analytics.findings.search.blocking.PHRASE",
    "analytics.findings.search.blocking.SEARCH",
    "analytics.findings.categories.blocking.CATEGORY",
    "analytics.findings.stories.blocking.STORY",
    "analytics.findings.storylines.blocking.STORYLINE",
    "analytics.findings.themes.blocking.THEME",
    "analytics.findings.articles.blocking.SOURCE",
    "analytics.findings.articles.blocking.ADDRESS",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "trendsite.web.access.ReadingMiddleware",
    "trendsite.web.limits.VisitorTimeMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "trendsite.accounts.expired.ExpiredSessionMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "trendsite.web.page.InputErrorMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "trendsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"] if IN_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

database = env.db_url_config(
    os.getenv("DATABASE_URL") or "sqlite:///" + (DATA_DIR / data_folder.DATABASE_FILE).as_uri()[7:]
)
if database["ENGINE"].endswith("sqlite3"):
    database["OPTIONS"] = {
        # A writer that starts as a reader fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    }
DATABASES = {"default": {**database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

# These hold `trendsite.web.counters`. With room for the default 300, counts would be lost.
CACHES: dict[str, dict] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

if REDIS_URL := os.getenv("REDIS_URL", ""):
    CACHES["shared"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 0.2, "socket_connect_timeout": 0.2},
    }

# For links that leave the site. A request's Host header is its sender's, and workers have none.
SITE_URL = (os.getenv("TRENDSITE_URL") or "http://127.0.0.1:8000").rstrip("/")
EMAIL_URL = os.getenv("EMAIL_URL", "")
vars().update(env.email_url_config(EMAIL_URL or "dummymail://"))
if EMAIL_URL.startswith("smtp"):
    EMAIL_BACKEND = "common.mail.Backend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = os.getenv("EMAIL_FROM") or "Trendsite <trendsite@localhost>"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
behind_tls = SITE_URL.startswith("https:")
# A proxy may rewrite the Host header, and a form's origin then matches only this.
CSRF_TRUSTED_ORIGINS = [urljoin(SITE_URL, "/").rstrip("/")] if os.getenv("TRENDSITE_URL") else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = behind_tls
# Without a named proxy every request looks like plain HTTP, and would be redirected for ever.
SECURE_SSL_REDIRECT = behind_tls and bool(PROXY)
SECURE_REDIRECT_EXEMPT = ["^health$"]
SECURE_HSTS_SECONDS = 365 * 86_400 if behind_tls else 0
# Whether other subdomains speak HTTPS is for the domain's owner to promise.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# A name is paused only at the address that failed, and trying on does not prolong the pause.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_FAILURE_LIMIT = "trendsite.accounts.throttle.failure_limit"
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "registration/paused.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Plotly writes styles into the page, and saves a chart through data: and blob: images.
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LANGUAGE_CODE = "vi"
LANGUAGES = [("vi", "Tiếng Việt"), ("en", "English")]
LOCALE_PATHS = [BASE_DIR / "trendsite" / "locale"]
TIME_ZONE = "Asia/Ho_Chi_Minh"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"] if IN_CHECKOUT else []
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "trendsite.background": {"level": "INFO"},
        # Each process would log each attempt to reach Redis. The watchdog says it once.
        "celery.worker.consumer.consumer": {"level": "CRITICAL"},
        "kombu": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},  # warns of every request that waits for a thread
    },
}

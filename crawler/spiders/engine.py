"""Scrapy, set up to fetch politely and only through our guards."""

from typing import Any

from scrapy import Request, Spider
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import AsyncCrawlerRunner, Crawler
from scrapy.http import Headers, Response
from scrapy.responsetypes import responsetypes

from common.client import Client
from crawler.spiders.base import MIRROR_WORKERS
from crawler.spiders.politeness import Politeness


class GuardedHandler(BaseDownloadHandler):
    """Downloads with the guarded client. A mirror's response keeps the outlet's address."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.client = Client()

    async def download_request(self, request: Request) -> Response:
        reply = await self.client.get(request.url, dict(request.headers.to_tuple_list()))
        headers = Headers(reply.headers)
        headers.pop("Content-Encoding", None)
        kind = responsetypes.from_args(headers=headers, url=request.url, body=reply.body)
        return kind(request.url, status=reply.status, headers=headers, body=reply.body)

    async def close(self) -> None:
        await self.client.close()


SETTINGS = {
    "TWISTED_REACTOR_ENABLED": False,
    # The client verifies certificates, decompresses, and limits size and time.
    "DOWNLOAD_HANDLERS": dict.fromkeys(["data", "file", "ftp", "ftps", "s3"])
    | dict.fromkeys(["http", "https"], GuardedHandler),
    "COMPRESSION_ENABLED": False,
    # Politeness stands in for the robots.txt and retry middlewares, which know neither Crawl-delay
    # nor Retry-After, and take a robots.txt that cannot be read for permission.
    "DOWNLOADER_MIDDLEWARES": {Politeness: 650},
    "RETRY_ENABLED": False,
    "REDIRECT_MAX_TIMES": 5,
    "METAREFRESH_ENABLED": False,
    "COOKIES_ENABLED": False,
    "HTTPPROXY_ENABLED": False,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "DEFAULT_REQUEST_HEADERS": {"Accept-Language": "vi"},
    # A spider's few workers bound what is in flight.
    "CONCURRENT_REQUESTS_PER_DOMAIN": MIRROR_WORKERS,
    "RESPONSE_MAX_ACTIVE_SIZE": 0,
    "EVENT_LOOP_LAG_THRESHOLD": 0,
}


async def run_spider(kind: type[Spider], user_agent: str, **arguments: Any) -> None:
    await AsyncCrawlerRunner(SETTINGS | {"USER_AGENT": user_agent}).crawl(kind, **arguments)

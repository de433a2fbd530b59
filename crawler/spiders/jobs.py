"""What a spider process can be asked to do."""

from asgiref.sync import sync_to_async

from crawler.models import CrawlRun, Identity
from crawler.outlets import outlet_for
from crawler.outlets.addresses import host_of
from crawler.spiders.backfill import BackfillSpider
from crawler.spiders.engine import run_spider
from crawler.spiders.latest import LatestSpider
from crawler.spiders.preview import Preview, PreviewSpider
from crawler.spiders.single import Reading, SingleSpider


async def crawl(run_id: int) -> None:
    run = await CrawlRun.objects.select_related("source", "backfill").aget(id=run_id)
    await run_spider(BackfillSpider if run.backfill else LatestSpider, await _user_agent(), run=run)


async def preview(address: str, feeds_only: bool) -> Preview:
    found = Preview(
        host="", taken_by="", has_feeds=True, feeds=[], sections=[], samples=[], problems=[]
    )
    await run_spider(
        PreviewSpider, await _user_agent(), address=address, feeds_only=feeds_only, found=found
    )
    return found


async def read(address: str, parser: str) -> Reading:
    found = Reading(title="", description="", body="", section="", problem="")
    outlet = outlet_for(parser, host_of(address))
    await run_spider(SingleSpider, await _user_agent(), address=address, outlet=outlet, found=found)
    return found


async def _user_agent() -> str:
    return (await sync_to_async(Identity.load)()).user_agent

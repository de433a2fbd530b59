from django.db import migrations

from crawler.store import article_key


def renew_keys(apps, schema_editor):
    """More spellings of an address now count as one, and Thanh Niên's older ones hold an id.

    The keys come from today's code, since today's code must find them. Of two articles that turn
    out to share an address both stay, and one is found by it.
    """
    for source in list(apps.get_model("crawler", "Source").objects.all()):
        for name in ("Article", "SkippedPage"):
            rows = apps.get_model("crawler", name).objects.filter(source=source)
            addressed = rows.filter(key__startswith="address:").exclude(url="").order_by("id")
            for row_id, old, url in list(addressed.values_list("id", "key", "url")):
                key = article_key(source, url)
                if key == old:
                    continue
                if not rows.filter(key=key).exists():
                    rows.filter(id=row_id).update(key=key)
                elif name == "SkippedPage":
                    rows.filter(id=row_id).delete()


def drop_dead_feed(apps, schema_editor):
    """It stopped in 2025. VietNamNet's news sitemap lists the section's articles."""
    feeds = apps.get_model("crawler", "Feed").objects
    feeds.filter(source__parser="vietnamnet", url__endswith="/cong-nghe.rss").delete()


class Migration(migrations.Migration):
    dependencies = [("crawler", "0003_feed_date_order")]

    operations = [
        migrations.RunPython(renew_keys, migrations.RunPython.noop),
        migrations.RunPython(drop_dead_feed, migrations.RunPython.noop),
    ]

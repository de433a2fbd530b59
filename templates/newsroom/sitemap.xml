<?xml version="1.0" encoding="UTF-8"?>
<!-- Tin hư cấu. Fictional news. -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {% for piece in pieces %}
  <url><loc>{{ piece.url }}</loc><lastmod>{{ piece.published.isoformat }}</lastmod></url>
  {% endfor %}
</urlset>

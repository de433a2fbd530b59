<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>{{ outlet.name }}</title>
    <link>https://{{ outlet.host }}/</link>
    <description>Tin hư cấu. Fictional news.</description>
    {% for piece in pieces %}
    <item>
      <title>{{ piece.title }}</title>
      <description>{{ piece.lead }}</description>
      <pubDate>{{ piece.published|date:"r" }}</pubDate>
      <link>{{ piece.url }}</link>
    </item>
    {% endfor %}
  </channel>
</rss>

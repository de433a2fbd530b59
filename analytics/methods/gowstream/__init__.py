"""GOW-Stream: a stream of texts, clustered by their words and the subgraphs of their word graphs.

Võ Thị Hồng Thắm, "Khai phá luồng văn bản với kỹ thuật gom cụm", 2021, chapter 3; it extends
MStream (Yin et al., 2018). Start at `clustering.assign`.
"""

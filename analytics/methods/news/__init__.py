"""What matters in the news, and which title says it. `benchmarks/top_news` fits the weights."""

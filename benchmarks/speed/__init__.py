"""Times every stage, page, API route, command and export, on both databases, at each size."""

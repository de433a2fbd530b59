"""Skip-gram vectors of keywords, and their nearest neighbours."""

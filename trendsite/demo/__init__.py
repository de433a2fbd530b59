"""Runs a fictional newsroom: its text, the sites that publish it, and the demo that reads them."""

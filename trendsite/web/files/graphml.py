"""Writes a graph as GraphML, which Gephi, Cytoscape and networkx open."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from common.text import fit_for_xml
from trendsite.web.files.formats import Chunks

if TYPE_CHECKING:
    import networkx as nx

# The rest of a drawn graph's attributes say only how it looks.
KEPT = ("level", "steps", "articles", "score", "weight")


def write_graphml(drawn: "nx.Graph", about: Sequence[str]) -> Chunks:
    import networkx as nx

    graph = type(drawn)(about=fit_for_xml("\n".join(about)))
    ids = {node: f"n{place}" for place, node in enumerate(drawn)}
    for node, values in drawn.nodes(data=True):
        label = fit_for_xml(str(values.get("name", node)))
        graph.add_node(ids[node], label=label, **_kept(values))
    for one, other, values in drawn.edges(data=True):
        graph.add_edge(ids[one], ids[other], **_kept(values))
    lines = nx.generate_graphml(graph, prettyprint=False, named_key_ids=True)
    yield "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *lines]).encode()


def _kept(values: dict[str, Any]) -> dict[str, Any]:
    return {name: values[name] for name in KEPT if name in values}

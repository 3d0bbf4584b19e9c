"""Partitioning facets as Bernhard Waltl published them in "Partitioning instead of Clustering"."""

from facets.paper.partitioning import paper_facets

__all__ = ["paper_facets"]

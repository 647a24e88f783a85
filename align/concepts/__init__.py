"""Divisions merged into concepts, by people's decisions, links and counterparts."""

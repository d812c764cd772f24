"""The road map of Russell and Norvig's *Artificial Intelligence: A Modern Approach*, in kilometres."""

from searchlab.graph import Graph

ROADS = """
    Arad-Zerind 75, Arad-Sibiu 140, Arad-Timisoara 118, Zerind-Oradea 71, Oradea-Sibiu 151
    Timisoara-Lugoj 111, Lugoj-Mehadia 70, Mehadia-Drobeta 75, Drobeta-Craiova 120
    Sibiu-Fagaras 99, Sibiu-Rimnicu Vilcea 80, Rimnicu Vilcea-Pitesti 97, Rimnicu Vilcea-Craiova 146
    Craiova-Pitesti 138, Fagaras-Bucharest 211, Pitesti-Bucharest 101, Bucharest-Giurgiu 90
    Bucharest-Urziceni 85, Urziceni-Hirsova 98, Hirsova-Eforie 86, Urziceni-Vaslui 142
    Vaslui-Iasi 92, Iasi-Neamt 87
"""
STRAIGHT_LINE_TO_BUCHAREST = {
    "Arad": 366, "Bucharest": 0, "Craiova": 160, "Drobeta": 242, "Eforie": 161, "Fagaras": 176,
    "Giurgiu": 77, "Hirsova": 151, "Iasi": 226, "Lugoj": 244, "Mehadia": 241, "Neamt": 234,
    "Oradea": 380, "Pitesti": 100, "Rimnicu Vilcea": 193, "Sibiu": 253, "Timisoara": 329,
    "Urziceni": 80, "Vaslui": 199, "Zerind": 374,
}  # fmt: skip


def romania(start: str = "Arad") -> Graph:
    """The way to Bucharest."""
    return Graph.parse(ROADS, start, "Bucharest", STRAIGHT_LINE_TO_BUCHAREST)

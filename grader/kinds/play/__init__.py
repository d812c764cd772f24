"""Tasks that are marked by how well an agent plays."""

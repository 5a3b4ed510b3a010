"""The ways between an object's animations: as a graph, a table and fields."""

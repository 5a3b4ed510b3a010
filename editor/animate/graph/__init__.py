"""The connections between an object's animations: the state graph, its table and its fields."""

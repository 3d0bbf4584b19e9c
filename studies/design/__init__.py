"""What a researcher sets up: conditions, tasks, questions and orders, and when a study may open."""

"""The greedy navigator of Helic and Strohmaier, section 2.2, and what it measures."""

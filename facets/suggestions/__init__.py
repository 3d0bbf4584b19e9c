"""What a curator might merge or hide, and the queue in which it is accepted or dismissed."""

"""The paper's experiment (table 2 and figure 8), measured against an answer key."""

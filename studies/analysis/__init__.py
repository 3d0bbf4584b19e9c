"""From trials and answers to statistics, plots and files."""

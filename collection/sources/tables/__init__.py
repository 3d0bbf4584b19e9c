"""Tables in any form: first cells, then what the columns mean, then records."""

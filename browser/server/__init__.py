"""What `serve` does: first-run set-up, the web workers, and the background processes beside them."""

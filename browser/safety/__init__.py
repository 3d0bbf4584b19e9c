"""What makes the site fit for the internet: its content security policy, sign-in, and the throttle on it."""

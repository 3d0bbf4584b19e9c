"""The directory lab in the admin: try other settings, compare them with the site's, and publish them."""

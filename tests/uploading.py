from collection.importing.uploads import store_upload, write_pictures


def add_pictures(files, tags=()):
    """Do at once what the admin's upload does in a request and then a job."""
    return write_pictures([store_upload(file, "pictures") for file in files], tags)

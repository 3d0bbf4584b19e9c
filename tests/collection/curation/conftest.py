from tests.curating import curator, noisy  # noqa: F401

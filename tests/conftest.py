from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

pytest_plugins = ["tests.chromium"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real collections are not in ../shared")
    return folder


@pytest.fixture
def data_folder(transactional_db, settings, tmp_path):
    """An empty database and data folder."""
    settings.FACETRY_DATA = tmp_path / "data"
    settings.FACETRY_DERIVED = settings.FACETRY_DATA / "derived" / "test"
    settings.MEDIA_ROOT = settings.FACETRY_DATA / "uploads"
    settings.FACETRY_DATA.mkdir()
    return settings.FACETRY_DATA


@pytest.fixture
def publish(data_folder):
    """`publish(records)` imports them as the source "test" and builds every lane, or those named."""
    from collection.importing import import_records
    from collection.refresh import refresh

    def publish(records, *lanes, **options):
        import_records("test", records, **options)
        refresh(*lanes)

    return publish


@pytest.fixture
def sample(data_folder):
    """A small generated sample, with its pictures, imported and built."""
    from collection.importing import import_sample
    from collection.refresh import refresh
    from collection.sample import write_sample

    import_sample(write_sample(data_folder / "sample", photos=400))
    refresh()

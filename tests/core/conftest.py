import pytest

from tests.core.shop import Shop


@pytest.fixture
def shop(tmp_path, warehouse_uri):
    return Shop(tmp_path / "shop")

import uuid

import pytest

from tests.core.shop import Shop


@pytest.fixture
def shop(tmp_path, warehouse_uri):
    return Shop(tmp_path / "shop")


@pytest.fixture
def bi(warehouse):
    """A role with no rights."""
    name = f"bi_{uuid.uuid4().hex}"
    warehouse.execute(f"create role {name}")
    return name

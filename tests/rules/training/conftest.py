import pytest

from tests.support.school import School


@pytest.fixture
def school():
    return School()
